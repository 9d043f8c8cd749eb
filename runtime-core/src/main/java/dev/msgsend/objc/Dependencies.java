package dev.msgsend.objc;

import dev.msgsend.DynObject;
import dev.msgsend.objc.Leads.Lead;
import dev.msgsend.objc.Step.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The subscriptions of an observation whose value is read from several keys: those along its path,
 * and those that a class says one of them depends on. They are kept as a graph of {@link Step}s. A
 * change visits only the steps that it may have redirected, and drops those that nothing leads to
 * any more, so its cost does not depend on how many others there are.
 *
 * <p>A visit runs getters, so it holds no lock, and visits may overlap. Each subscribes to a key
 * before it reads it, so a change that the read misses is announced. This object's lock guards the
 * graph, and is taken before that of {@link Subscriptions}.
 */
final class Dependencies {
  private final ObjcRuntime runtime;
  private final Observation observation;
  private final Step root;

  private final Map<Place, Step> steps = new HashMap<>(4);
  private final Map<ObservedKey, Watch> watches = new HashMap<>(4);

  /** One object for each text, since places compare paths by identity. */
  private final Map<String, KeyPath> parsed = new HashMap<>(2);

  /** Steps whose visit an error cut short. The next change takes them up. */
  private final List<Step> leftOver = new ArrayList<>(0);

  /** The subscription at the end of the path, if the path's value is simply its key's. */
  private @Nullable Subscription end;

  /** As {@link ObservedKey#reader}, for all the keys of the observation. */
  private long reader;

  /** A subscription, and the steps that share it. */
  private record Watch(Subscription subscription, List<Step> steps) {}

  Dependencies(ObjcRuntime runtime, Observation observation, KeyPath path) {
    this.runtime = runtime;
    this.observation = observation;
    this.root = new Step(new Place(observation.object, path, false));
    steps.put(root.place, root);
  }

  boolean isBeingRead() {
    return reader == ObservedKey.currentReader();
  }

  /** Gives what to put back afterwards, which is never another thread's id. */
  private long startReading() {
    long current = ObservedKey.currentReader();
    long outer = reader == current ? current : 0;
    reader = current;
    return outer;
  }

  /** The value of the whole path. */
  @Nullable
  Object read() {
    long outer = startReading();
    try {
      return root.place.path().valueFor(runtime, observation.object);
    } finally {
      reader = outer;
    }
  }

  void start() {
    walk(new ArrayDeque<>(List.of(root)));
  }

  /** Brings the graph up to date after a change of {@code key}. */
  void follow(ObservedKey key) {
    Deque<Step> outdated = new ArrayDeque<>(1);
    synchronized (this) {
      outdated.addAll(leftOver);
      leftOver.clear();
      Watch watch = watches.get(key);
      for (Step step : watch == null ? List.<Step>of() : watch.steps) {
        step.addOutdated(outdated);
      }
    }
    if (!outdated.isEmpty()) {
      walk(outdated);
    }
  }

  /** Call once the observation is closed, after which no visit subscribes. */
  synchronized void end() {
    for (Watch watch : watches.values()) {
      runtime.subscriptions.remove(watch.subscription);
    }
    watches.clear();
    steps.clear();
    leftOver.clear();
    root.next = Set.of();
    root.affecting = List.of();
    root.parents.clear();
    end = null;
  }

  /** Visits these steps and the new ones that they lead to, even if some getter throws. */
  private void walk(Deque<Step> waiting) {
    long outer = startReading();
    Set<Step> visited = new HashSet<>();
    RuntimeException first = null;
    try {
      // A step stays in the queue during its visit, in case an error ends that.
      for (; !waiting.isEmpty() && !observation.closed; waiting.remove()) {
        try {
          if (visited.add(waiting.element())) {
            visit(waiting.element(), waiting);
          }
        } catch (RuntimeException e) {
          first = first == null ? e : first;
        }
      }
    } finally {
      reader = outer;
      synchronized (this) {
        leftOver.addAll(waiting);
        findEnd();
      }
    }
    if (first != null) {
      throw first;
    }
  }

  private void visit(Step step, Deque<Step> waiting) {
    DynObject object = step.place.object();
    String key = step.place.path().key;
    long number;
    boolean isNew;
    synchronized (this) {
      if (step.dropped) {
        return;
      }
      number = ++step.lastStarted;
      isNew = step.subscription == null;
    }
    if (isNew) {
      boolean automatic = KeyValueObserving.isAutomatic(object, key);
      subscribe(step, automatic, KeyValueObserving.affecting(object, key), waiting);
    }
    Leads leads;
    try {
      leads = new Leads(runtime, object, step.place.path());
    } catch (RuntimeException e) {
      store(step, number, null, waiting);
      throw e;
    }
    store(step, number, leads, waiting);
  }

  private synchronized void subscribe(
      Step step, boolean automatic, List<String> affecting, Deque<Step> waiting) {
    if (step.dropped || step.subscription != null || observation.closed) {
      return;
    }
    DynObject object = step.place.object();
    KeyPath path = step.place.path();
    List<KeyPath> paths = new ArrayList<>();
    for (String text : affecting) {
      paths.add(parsed.computeIfAbsent(text, KeyPath::parse));
    }
    Watch watch = watches.get(ObservedKeys.find(object, path.key));
    if (watch == null) {
      Subscription made = runtime.subscriptions.add(observation, object, path.key, automatic);
      watch = new Watch(made, new ArrayList<>(1));
      watches.put(made.key, watch);
    }
    watch.steps.add(step);
    step.subscription = watch.subscription;
    List<Step> children = new ArrayList<>();
    for (KeyPath each : paths) {
      Place place = new Place(object, each, step.place.steers() || path.rest != null);
      children.add(child(step, place, waiting));
    }
    step.affecting = List.copyOf(children);
  }

  /** Makes the step lead where a visit found that it does: nowhere, if its getter threw. */
  private synchronized void store(
      Step step, long number, @Nullable Leads leads, Deque<Step> waiting) {
    if (step.dropped || number < step.lastStored || observation.closed) {
      return;
    }
    Set<Step> next = new HashSet<>(2);
    for (Lead lead : leads == null ? List.<Lead>of() : leads.found) {
      Place place = new Place((DynObject) lead.object(), lead.path(), step.place.steers());
      next.add(child(step, place, waiting));
    }
    Deque<Step> left = new ArrayDeque<>(1);
    for (Step old : step.next) {
      if (!next.contains(old) && !step.affecting.contains(old)) {
        old.parents.remove(step);
        left.add(old);
      }
    }
    step.next = next.isEmpty() ? Set.of() : next;
    step.loose = leads == null || leads.loose;
    step.direct = leads != null && leads.direct;
    step.lastStored = number;
    dropUnreachable(left);
  }

  private Step child(Step parent, Place place, Deque<Step> waiting) {
    Step child = steps.computeIfAbsent(place, Step::new);
    child.parents.add(parent);
    if (child.lastStored == 0 || child.loose) {
      waiting.add(child);
    }
    return child;
  }

  /** Drops those that have lost their last parent, and then any that only a cycle leads to. */
  private void dropUnreachable(Deque<Step> left) {
    Deque<Step> suspects = new ArrayDeque<>(1);
    while (!left.isEmpty() || !suspects.isEmpty()) {
      boolean isSuspect = left.isEmpty();
      Step step = isSuspect ? suspects.remove() : left.remove();
      if (step.dropped || step == root) {
        continue;
      }
      if (step.parents.isEmpty()) {
        drop(step, left);
      } else if (isSuspect) {
        step.cutOffFrom(root).forEach(each -> drop(each, left));
      } else {
        suspects.add(step);
      }
    }
  }

  private void drop(Step step, Deque<Step> left) {
    step.dropped = true;
    steps.remove(step.place);
    for (Collection<Step> children : List.of(step.affecting, step.next)) {
      for (Step child : children) {
        child.parents.remove(step);
        left.add(child);
      }
    }
    Watch watch = step.subscription == null ? null : watches.get(step.subscription.key);
    if (watch != null && watch.steps.remove(step) && watch.steps.isEmpty()) {
      watches.remove(watch.subscription.key);
      runtime.subscriptions.remove(watch.subscription);
    }
  }

  /** Lets a setter at the end of a path of dynamic objects treat it like a plain key. */
  private void findEnd() {
    Step step = root;
    while (step.direct && step.affecting.isEmpty() && step.next.size() == 1) {
      step = step.next.iterator().next();
    }
    Watch watch = step.subscription == null ? null : watches.get(step.subscription.key);
    boolean isSimple = step.direct
        && step.affecting.isEmpty()
        && step.place.path().rest == null
        && !observation.wantsPrior
        && leftOver.isEmpty();
    Subscription found =
        isSimple && watch != null && watch.steps.size() == 1 ? watch.subscription : null;
    if (end != null && end != found) {
      end.key.setPlain(end, false);
    }
    end = found;
    if (found != null && found.automatic && !found.plain) {
      found.key.setPlain(found, true);
    }
  }
}
