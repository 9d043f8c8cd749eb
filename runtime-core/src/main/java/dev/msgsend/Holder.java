package dev.msgsend;

import dev.msgsend.internal.WeakInterner;
import org.jspecify.annotations.Nullable;

/**
 * One place in an ancestor list: a method table at a class. A super send continues after the place,
 * not after the table, so a mixin may stand in a list twice, and a running method finds its way on
 * even after its mixin was removed.
 */
final class Holder {
  /** Mixins before the class rank lower, and mixins after it higher. */
  static final long OWN_RANK = 0;

  final DynClass owner;
  final MethodTable table;
  final long rank;

  private @Nullable WeakInterner<Message.Key, Message> messages;
  private @Nullable WeakInterner<Selector, MethodContext> contexts;

  Holder(DynClass owner, MethodTable table, long rank) {
    this.owner = owner;
    this.table = table;
    this.rank = rank;
  }

  /** The messages that name this place as their caller. */
  synchronized WeakInterner<Message.Key, Message> messages() {
    if (messages == null) {
      messages = new WeakInterner<>();
    }
    return messages;
  }

  synchronized MethodContext context(Selector selector) {
    if (contexts == null) {
      contexts = new WeakInterner<>();
    }
    return contexts.intern(selector, same -> new MethodContext(same, this));
  }
}
