package dev.msgsend;

import dev.msgsend.layout.FieldDictionary;
import dev.msgsend.spi.ClassField;
import dev.msgsend.spi.Constancy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a class object: class attributes, or the names of a module. Few objects are classes
 * and their fields seldom change, so each field is a {@link Global}, which code reads as a constant
 * for as long as it can.
 */
final class ClassFields {
  private final DynClass owner;
  private final Object lock;

  // Changed under the lock.
  private final Map<String, ClassField> fields = new ConcurrentHashMap<>(2);
  private final FieldDictionary order = new FieldDictionary();
  private @Nullable Assumption noneAdded;

  private ClassFields(DynClass owner) {
    this.owner = owner;
    this.lock = owner.runtime().lock;
  }

  static ClassFields of(DynClass owner) {
    ClassFields known = owner.fields;
    if (known == null) {
      synchronized (owner.runtime().lock) {
        known = owner.fields == null ? new ClassFields(owner) : owner.fields;
        owner.fields = known;
      }
    }
    return known;
  }

  static @Nullable Object get(DynClass owner, String name) {
    ClassFields all = owner.fields;
    ClassField field = all == null ? null : all.fields.get(name);
    return field == null ? DynRuntime.ABSENT : field.cell().get();
  }

  void set(String name, @Nullable Object value) {
    ClassField field = fields.get(name);
    if (field != null && value != DynRuntime.ABSENT) {
      field.cell().set(value);
      return;
    }
    synchronized (lock) {
      field = fields.get(name);
      if (field == null) {
        if (value != DynRuntime.ABSENT) {
          add(name, value);
        }
      } else if (value != DynRuntime.ABSENT) {
        field.cell().set(value);
      } else {
        field.whilePresent().invalidate();
        order.remove(name);
        fields.remove(name);
      }
    }
  }

  private void add(String name, @Nullable Object value) {
    FieldProfile.of(owner).names.add(name);
    Assumption.invalidateIfPresent(noneAdded);
    Global cell = Global.unlisted(owner.runtime(), name, value);
    order.put(name, null);
    fields.put(name, new ClassField(cell, new Assumption(lock), new Constancy(cell)));
  }

  /** The field, or null. {@code assumptions} gets one that ends before that changes. */
  @Nullable
  ClassField find(String name, List<Assumption> assumptions) {
    synchronized (lock) {
      ClassField field = fields.get(name);
      if (field != null) {
        assumptions.add(field.whilePresent());
      } else {
        noneAdded = Assumption.renew(noneAdded, lock);
        assumptions.add(noneAdded);
      }
      return field;
    }
  }

  /**
   * The field of the nearest ancestor's class that has one, or null if a method with the selector's
   * name comes first.
   */
  static @Nullable ClassField inherited(
      DynClass start, Selector selector, List<Assumption> assumptions) {
    synchronized (start.runtime().lock) {
      Search method = Search.run(start, selector, null, null);
      assumptions.addAll(method.assumptions);
      assumptions.addAll(start.ancestry.wholeListUnchanged());
      for (MethodTable table : start.ancestors()) {
        ClassField field =
            table.owner == null ? null : of(table.owner).find(selector.name(), assumptions);
        if (field != null || (method.hit != null && method.hit.ancestor().table == table)) {
          return field;
        }
      }
      return null;
    }
  }

  FieldDictionary order() {
    return order;
  }
}
