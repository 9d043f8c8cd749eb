package dev.msgsend;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.CallShape;
import dev.msgsend.args.Misfit;
import dev.msgsend.args.Parameter;
import dev.msgsend.internal.Absent;
import dev.msgsend.internal.Answering;
import dev.msgsend.internal.Handles;
import dev.msgsend.internal.PlainClasses;
import dev.msgsend.internal.Types;
import dev.msgsend.internal.Unfinished;
import dev.msgsend.layout.BareIvar;
import dev.msgsend.spi.InlineObject;
import dev.msgsend.spi.Internals;
import dev.msgsend.variants.Chooser;
import java.util.List;

/**
 * The classes of the model and its call sites that have a static initializer. A class's first use
 * may come with the stack nearly full, and one whose initializer overflows is lost for the life of
 * the JVM. So these are initialized with the first runtime. A test holds the list to the class
 * files.
 */
final class EarlyClasses {
  private EarlyClasses() {}

  static List<Class<?>> all() throws ClassNotFoundException {
    return List.of(
        // Sites have no moment of their own to do it.
        Class.forName("dev.msgsend.cases.CaseBuilder$Reader"),
        Class.forName("dev.msgsend.cases.CaseList"),
        Class.forName("dev.msgsend.cases.SiteState"),
        Absent.class,
        Answering.class,
        ArgumentPlan.class,
        BareIvar.class,
        CallShape.class,
        DynArray.class,
        Internals.class,
        Internals.Told.class,
        Chooser.class,
        DynObject.class,
        DynRuntime.class,
        ExactClass.class,
        Fields.class,
        Global.class,
        Handles.class,
        InlineObject.class,
        Layers.Role.class,
        Message.Kind.class,
        MethodCache.class,
        Misfit.Kind.class,
        Mismatch.Kind.class,
        Parameter.class,
        Parameter.Role.class,
        PlainClasses.class,
        Signature.class,
        Types.class,
        Unfinished.class);
  }

  static void initialize() {
    // The JDK has such a class for text beyond Latin-1, which this name is.
    var unused = Selector.CALL.hashCode();
    try {
      for (Class<?> each : all()) {
        Class.forName(each.getName());
      }
    } catch (ClassNotFoundException e) {
      throw new LinkageError("cannot initialize the object model", e);
    }
  }
}
