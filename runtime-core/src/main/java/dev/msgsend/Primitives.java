package dev.msgsend;

import static java.util.Objects.requireNonNull;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.internal.Conversions;
import dev.msgsend.internal.Limits;
import dev.msgsend.spi.MethodCode;
import dev.msgsend.variants.Form;
import dev.msgsend.variants.Primitive;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A language's built-in methods or functions, written as the public methods of one Java class.
 * Immutable.
 *
 * <pre>{@code
 * final class Numbers {
 *   public static long plus(long self, long other) { return Math.addExact(self, other); }
 *   public static double plus(double self, double other) { return self + other; }
 *   public static Object plus(Object self, Object other) { throw new TypeError(); }
 * }
 *
 * Primitives.of(Numbers.class).rename("plus", "+").addTo(number.methods());
 * }</pre>
 *
 * <p>The overloads of a name are one primitive, and every tier runs the most specific one that the
 * values fit. The <em>general</em> overload, whose parameters cover those of all the others, takes
 * what is left. It may send, call and raise, and may take a {@link MethodContext} after self.
 *
 * <p>Any other overload <em>declines</em> by throwing before it has changed anything, and the next
 * that fits runs in its place. It must not send a message, change a class, a global, an ivar or a
 * field, or wait. One that takes only primitives must change nothing at all, since it may be run
 * twice.
 *
 * <p>Overloads with more parameters make those optional, and one with {@code Object...} takes any
 * further count. A Java name ends at a {@code $}, so {@code int$} is {@code int}. One that goes on,
 * such as {@code long at$long(DynArray, long)}, is a <em>narrow</em> overload: a short cut for the
 * plain one with the same parameters, which a call site gives up once it has declined there.
 *
 * <p>Declaring generates nothing, and the first calls are made by reflection. On the module path,
 * the class must be public in an exported package, or in one that is open to this module. A mistake
 * is an {@link IllegalArgumentException} that names the Java method.
 */
public final class Primitives {
  private final Class<?> owner;
  private final @Nullable Object receiver;

  // Each by the Java name.
  private final Map<String, List<Method>> overloads;
  private final Map<String, List<String>> names;
  private final Map<String, Signature> signatures;

  private Primitives(Class<?> owner, @Nullable Object receiver) {
    this.owner = owner;
    this.receiver = receiver;
    this.overloads = Primitive.declaredBy(owner, receiver != null);
    this.names = new HashMap<>();
    this.signatures = new HashMap<>();
  }

  private Primitives(Primitives from) {
    this.owner = from.owner;
    this.receiver = from.receiver;
    this.overloads = from.overloads;
    this.names = new HashMap<>(from.names);
    this.signatures = new HashMap<>(from.signatures);
  }

  /** The public methods that a class declares, which must be static. */
  public static Primitives of(Class<?> owner) {
    Primitives found = new Primitives(requireNonNull(owner, "owner"), null);
    try {
      // The first call may come at the end of the stack, where an initializer would fail for good.
      Class.forName(owner.getName(), true, owner.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException("a hidden class cannot declare primitives: " + owner, e);
    }
    return found;
  }

  /**
   * The public methods that an object's class declares, for primitives that need the state of an
   * interpreter. Those that are not static are called on the object.
   */
  public static Primitives boundTo(Object receiver) {
    return new Primitives(requireNonNull(receiver, "receiver").getClass(), receiver);
  }

  /** These primitives, with one of them under other names than its Java name. */
  public Primitives rename(String javaName, String... guestNames) {
    check(javaName);
    if (guestNames.length == 0) {
      throw new IllegalArgumentException(label(javaName) + " needs at least one name");
    }
    for (String name : guestNames) {
      Limits.checkName("primitive", name);
    }
    Primitives changed = new Primitives(this);
    changed.names.put(javaName, List.of(guestNames));
    return changed;
  }

  /**
   * These primitives, with a signature for one of them: the way to take names, defaults, keywords
   * or a block. Each of its overloads takes one value for each parameter of the signature.
   */
  public Primitives withSignature(String javaName, Signature signature) {
    check(javaName);
    Primitives changed = new Primitives(this);
    changed.signatures.put(javaName, requireNonNull(signature, "signature"));
    return changed;
  }

  /** Each primitive as a method, by its name. The Java methods take self first. */
  public Map<String, Implementation> methods() {
    return implementations(MethodContext.class);
  }

  /**
   * Adds all the {@link #methods} to a table. If one cannot be added, or the table has its selector
   * already, none is.
   */
  public void addTo(MethodTable table) {
    Map<String, Implementation> methods = methods();
    for (String javaName : overloads.keySet()) {
      for (String name : namesOf(javaName)) {
        Selector selector = table.runtime.methodSelector(name);
        String refusal = "cannot add " + label(javaName) + " as " + table.describe(selector);
        Implementation code = requireNonNull(methods.get(name));
        code.signatureFor(selector.arity(), refusal);
        table.admit(code, refusal);
        if (table.find(name).isPresent()) {
          throw new IllegalArgumentException(refusal + ": that method exists");
        }
      }
    }
    for (Map.Entry<String, Implementation> each : methods.entrySet()) {
      table.add(each.getKey(), each.getValue());
    }
  }

  /**
   * Each primitive as a function, by its name. The Java methods take only the arguments. A call of
   * such a closure costs what a send of a primitive does.
   */
  public Map<String, Closure> functions(DynRuntime runtime) {
    MethodTable table = runtime.newMixin(owner.getName());
    Map<String, Closure> functions = new LinkedHashMap<>();
    for (Map.Entry<String, Implementation> each : implementations(null).entrySet()) {
      Implementation code = each.getValue();
      Selector name = runtime.methodSelector(each.getKey());
      functions.put(
          each.getKey(), new DynMethod(table, name, false, code.signature(), code).bindTo(null));
    }
    return Collections.unmodifiableMap(functions);
  }

  private Map<String, Implementation> implementations(@Nullable Class<?> contextType) {
    Map<String, Implementation> all = new LinkedHashMap<>();
    for (Map.Entry<String, List<Method>> each : overloads.entrySet()) {
      String javaName = each.getKey();
      Signature signature = signatures.get(javaName);
      Primitive primitive =
          new Primitive(each.getValue(), receiver, contextType, signature == null);
      Implementation code =
          signature == null ? Code.of(primitive) : Code.of(primitive, signature, label(javaName));
      for (String name : namesOf(javaName)) {
        if (all.put(name, code) != null) {
          throw new IllegalArgumentException(
              label(javaName) + " cannot be called " + name + ": another primitive is");
        }
      }
    }
    return Collections.unmodifiableMap(all);
  }

  private List<String> namesOf(String javaName) {
    return names.getOrDefault(javaName, List.of(javaName));
  }

  private void check(String javaName) {
    if (!overloads.containsKey(requireNonNull(javaName, "javaName"))) {
      throw new IllegalArgumentException("there is no public method " + label(javaName));
    }
  }

  private String label(String javaName) {
    return owner.getSimpleName() + "." + javaName;
  }

  /**
   * The code of a primitive, for one count of arguments. A {@link Target} asks for the one that
   * suits its call, so that no call tests for an omitted argument.
   */
  static final class Code implements MethodCode {
    /** The code for some call, and the plan that takes the call's arguments to it. */
    record Fitted(Code code, ArgumentPlan plan) {}

    final Form form;
    private final Primitive primitive;

    /** Whether the language gave the signature, so that each parameter has one in Java. */
    private final boolean isAsDeclared;

    private Code(Primitive primitive, int count, boolean isAsDeclared) {
      this.primitive = primitive;
      this.form = primitive.form(count);
      this.isAsDeclared = isAsDeclared;
    }

    /** With the signature that its overloads make. */
    static Implementation of(Primitive primitive) {
      Code code = new Code(primitive, primitive.least, false);
      Signature signature = Signature.objects(primitive.least);
      if (primitive.hasRest()) {
        signature = signature.withRest();
      } else if (primitive.optional() > 0) {
        signature = signature.withOptional(primitive.optional());
      } else {
        signature = Signature.of(code.type().returnType(), code.type().parameterArray());
      }
      return new Implementation(code, signature);
    }

    static Implementation of(Primitive primitive, Signature signature, String name) {
      Code code = new Code(primitive, primitive.least, true);
      List<Class<?>> given = signature.parameterTypes();
      boolean fits = primitive.optional() == 0 && primitive.least == given.size();
      for (int i = 0; fits && i < given.size(); i++) {
        fits = Conversions.isPossible(given.get(i), code.type().parameterType(i));
      }
      if (!fits) {
        throw new IllegalArgumentException(
            "every overload of " + name + " must take a value for each parameter of " + signature);
      }
      return new Implementation(code, signature);
    }

    /** {@code plan} takes a call's arguments to the parameters of the primitive's signature. */
    Fitted fit(ArgumentPlan plan) {
      if (isAsDeclared || (primitive.optional() == 0 && !primitive.hasRest())) {
        return new Fitted(this, plan);
      }
      List<ArgumentPlan.Source> given = primitive.given(plan);
      return new Fitted(
          new Code(primitive, given.size(), false),
          new ArgumentPlan(plan.shape, plan.argumentCount, primitive.parameters(given)));
    }

    /** Its parameters and result, leaving out self. */
    MethodType type() {
      Class<?>[] all = form.type.parameterArray();
      return MethodType.methodType(form.type.returnType(), Arrays.copyOfRange(all, 1, all.length));
    }

    @Override
    public Class<?> selfType() {
      return form.type.parameterType(0);
    }

    @Override
    public boolean takesContext() {
      return primitive.takesContext;
    }

    @Override
    public MethodHandle handle() {
      return form.handle(takesContext() ? MethodContext.class : null);
    }

    @Override
    public @Nullable Object run(
        @Nullable Object self, @Nullable MethodContext context, @Nullable Object[] parameters) {
      return form.run(MethodCode.inputs(self, false, null, parameters), context);
    }
  }
}
