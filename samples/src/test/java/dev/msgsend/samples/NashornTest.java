package dev.msgsend.samples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.DynObjects;
import dev.msgsend.DynRuntime;
import dev.msgsend.Implementation;
import dev.msgsend.Lambda;
import dev.msgsend.Policy;
import dev.msgsend.RuntimeOptions;
import dev.msgsend.Signature;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.host.JavaHost;
import dev.msgsend.objc.ObjcRuntime;
import java.util.Arrays;
import java.util.List;
import javax.script.ScriptEngine;
import javax.script.ScriptException;
import org.junit.jupiter.api.Test;
import org.openjdk.nashorn.api.scripting.NashornScriptEngineFactory;
import org.openjdk.nashorn.api.scripting.ScriptObjectMirror;

/**
 * JavaScript uses dynamic objects. The linker is installed as an embedder would: by a service file.
 */
class NashornTest {
  private final ObjcRuntime objc = ObjcRuntime.create();
  private final DynClass account = objc.draftClass("Account", objc.root()).register();
  private final DynObject object = account.newInstance();
  private final ScriptEngine js = new NashornScriptEngineFactory().getScriptEngine();

  NashornTest() {
    js.put("Account", account);
    js.put("o", object);
  }

  private void define(String selector, Lambda code) {
    account.methods().replace(selector, Implementation.of(code));
  }

  @Test
  void aCallIsASendWithAColonForEachArgument() throws ScriptException {
    define("sum::", call -> call.argument(0, int.class) + call.argument(1, int.class));
    define("at:put:", call -> Arrays.toString(call.arguments()));
    define("name", call -> "mine");
    assertThat(js.eval("o.sum(1, 2) + o.name()")).isEqualTo("3mine");
    assertThat(js.eval("o['at:put:'](1, 'x')")).isEqualTo("[1, x]");
    assertThat(js.eval("['name', 'self'].map(function (n) { return o[n]() })[1]"))
        .isSameAs(object);
    assertThatThrownBy(() -> js.eval("o.fly()")).isInstanceOf(UnrecognizedSelectorException.class);
  }

  @Test
  void aWarmSiteSeesEveryChange() throws ScriptException {
    js.eval("function read() { for (var i = 0; i < 200; i++) var x = o.size; return x }");
    assertThat(js.eval("read()")).isNull();
    object.setField("size", "field");
    assertThat(js.eval("read()")).isEqualTo("field");
    account.addLateIvar("size", String.class).set(object, "ivar");
    assertThat(js.eval("read()")).isEqualTo("ivar");
    define("size", call -> "method");
    assertThat(js.eval("read()")).isEqualTo("method");
    define("size", call -> "swizzled");
    assertThat(js.eval("read()")).isEqualTo("swizzled");
  }

  @Test
  void aWriteGoesToASetterElseAnIvarElseAField() throws ScriptException {
    account.addLateIvar("count", int.class);
    define("setOwner:", call -> {
      object.setField("told", call.argument(0));
      return null;
    });
    js.eval("o.owner = 'me'; o.count = 2; o.count++; var key = 'co' + 'lor'; o[key] = 'red'");
    assertThat(object.getIvar("count")).isEqualTo(3);
    assertThat(object.fieldNames()).containsExactly("told", "color");
    assertThat(js.eval("o[key] + o.told")).isEqualTo("redme");
    assertThat(js.eval("delete o.color")).isEqualTo(true);
    assertThat(object.getField("color")).isSameAs(DynRuntime.ABSENT);
  }

  @Test
  void aReadOrACallFindsTheFieldsOfPrototypes() throws ScriptException {
    DynObject parent = account.newInstance();
    DynObject grandparent = account.newInstance();
    DynObjects.setPrototype(object, parent);
    DynObjects.setPrototype(parent, grandparent);
    grandparent.setField("size", 1);
    define("one", call -> "hidden by the closure");
    parent.setField("one", BodyCompiler.of(objc).script(body -> body.answer(body.constant(1))));

    assertThat(js.eval("[o.size, o.one(), (o.size = null, o.size === null)].join()"))
        .isEqualTo("1,1,true");
    assertThat(grandparent.getField("size")).isEqualTo(1);
  }

  @Test
  void aStringThatCannotBeASelectorStillNamesAField() throws ScriptException {
    for (String key : List.of("", "k".repeat(4094), "k".repeat(5000))) {
      js.put("key", key);
      assertThat(js.eval("o[key] = 'kept'; o[key]")).isEqualTo("kept");
      assertThat(object.getField(key)).isEqualTo("kept");
    }
  }

  @Test
  void closuresAreCalledAndClassesConstruct() throws ScriptException {
    object.setField(
        "twice",
        BodyCompiler.of(objc)
            .function(
                "twice",
                Signature.of(int.class, int.class),
                body -> body.answer(body.argument(0).plus(body.argument(0)))));
    assertThat(js.eval("var f = o.twice; f(4) + o.twice(1)")).isEqualTo(10.0);
    assertThat(((DynObject) js.eval("new Account()")).dynClass()).isSameAs(account);
  }

  @Test
  void nashornsInternalValuesStayInside() throws ScriptException {
    define(
        "take::", call -> List.of(call.argument(0).getClass(), call.argument(1).getClass()));
    assertThat(js.eval("var s = 'a'; o.take(s + s, {})"))
        .isEqualTo(List.of(String.class, ScriptObjectMirror.class));
  }

  @Test
  void forwardingWorksAndJavaIsReachedOnlyThroughThePredicate() throws ScriptException {
    JavaHost.enable(objc, member -> member.name().equals("length"));
    define("forwardingTargetForSelector:", call -> "abc");
    assertThat(js.eval("o.length()")).isEqualTo(3);
    assertThatThrownBy(() -> js.eval("o.getClass()")).isInstanceOf(SecurityException.class);
    assertThat(js.eval("o.isa")).isNull();
  }

  @Test
  void oneSiteServesTwoRuntimesAndALanguageWithoutColons() throws ScriptException {
    define("greet:", call -> "hello " + call.argument(0));
    js.put(
        "bare",
        new DynRuntime(new Policy() {}, RuntimeOptions.defaults())
            .draftClass("Bare", null)
            .method("greet", Implementation.of(call -> "hi " + call.argument(0)))
            .register()
            .newInstance());
    assertThat(js.eval("[o, bare, o].map(function (x) { return x.greet('you') }).join()"))
        .isEqualTo("hello you,hi you,hello you");
  }
}
