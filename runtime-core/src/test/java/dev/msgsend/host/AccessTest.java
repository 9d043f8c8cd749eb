package dev.msgsend.host;

import static dev.msgsend.host.JavaHost.statics;
import static dev.msgsend.host.Sites.send;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.msgsend.DynObject;
import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import dev.msgsend.UnrecognizedSelectorException;
import dev.msgsend.host.Fixtures.Shop;
import dev.msgsend.host.Fixtures.Vault;
import dev.msgsend.link.Sender;
import dev.msgsend.objc.Invocation;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.objc.UndefinedKeyException;
import java.lang.invoke.MethodHandles;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Everything is allowed here except the members of {@link Vault}. */
@ParameterizedClass
@EnumSource(Sites.class)
class AccessTest {
  @Parameter
  Sites sites;

  private ObjcRuntime runtime;

  @BeforeEach
  void allowAllButTheVault() {
    runtime = sites.closedRuntime();
    JavaHost.enable(runtime, member -> member.type() != Vault.class);
  }

  private void assertRefused(Object receiver, String selector, Object... arguments) {
    assertThatThrownBy(() -> send(runtime, receiver, selector, arguments))
        .isInstanceOf(SecurityException.class);
  }

  @Test
  void javaIsOutOfReachUntilEnabled() {
    ObjcRuntime closed = sites.closedRuntime();
    assertThatThrownBy(() -> send(closed, "abc", "length"))
        .isInstanceOf(UnrecognizedSelectorException.class);
    assertThatThrownBy(() -> send(closed, statics(Object.class), "new"))
        .isInstanceOf(UnrecognizedSelectorException.class);
  }

  @Test
  void everyKindOfMemberIsChecked() {
    assertThatThrownBy(() -> send(runtime, new Vault(), "secret"))
        .hasMessageEndingWith("does not allow " + Vault.class.getName() + ".getSecret");
    assertRefused(new Vault(), "getSecret");
    assertRefused(new Vault(), "getSecret()");
    assertRefused(new Vault(), "key");
    assertRefused(new Vault(), "key:", "mine");
    assertRefused(statics(Vault.class), "master");
    assertRefused(statics(Vault.class), "new");
  }

  @Test
  void aSubclassDoesNotOpenWhatItInherits() {
    assertRefused(new Shop(), "secret");
    assertRefused(new Shop(), "key");
    assertRefused(statics(Shop.class), "master");
    assertRefused(new Shop(), "accept(Object):", "mine");
    assertRefused(Fixtures.privateVault(), "secret");
  }

  @Test
  void aSuperclassDoesNotOpenARefusedClass() {
    assertRefused(new Vault(), "hashCode");
    assertRefused(Fixtures.privateVault(), "hashCode");
  }

  @Test
  void eachOverloadIsCheckedOnItsOwn() {
    Sender open = Sender.of(runtime.selector("open:"), 1);
    for (int round = 0; round < 3; round++) {
      assertThat(open.send(new Shop(), 9)).isEqualTo("at 9");
      assertThatThrownBy(() -> open.send(new Shop(), "please"))
          .isInstanceOf(SecurityException.class);
    }
  }

  @Test
  @SuppressWarnings("UnnecessaryStringBuilder") // It is the receiver.
  void allowingOneClassDoesNotAllowGetClass() {
    JavaHost.enable(runtime, member -> member.type() == StringBuilder.class);
    assertThat(send(runtime, new StringBuilder("a"), "length")).isEqualTo(1);
    assertRefused(new StringBuilder(), "getClass");
    assertRefused(new StringBuilder(), "class");
  }

  @Test
  void reflectionIsRefusedWhateverThePredicateSays() throws ReflectiveOperationException {
    Object type = send(runtime, new Shop(), "getClass");
    assertThat(send(runtime, type, "simpleName")).isEqualTo("Shop");
    assertRefused(type, "getMethod:", "getSecret");
    assertRefused(type, "methods");
    assertRefused(type, "classLoader");
    assertRefused(statics(Class.class), "forName:", Vault.class.getName());
    assertRefused(statics(MethodHandles.class), "publicLookup");
    assertRefused(Vault.class.getMethod("getSecret"), "invoke:", new Vault());
    assertRefused(Vault.class.getField("key"), "get:", new Vault());
    assertRefused(MethodHandles.constant(int.class, 1), "invokeWithArguments");
    assertRefused(Vault.class.getClassLoader(), "loadClass:", Vault.class.getName());
    assertThatThrownBy(() -> send(runtime, statics(Shop.class), "representedClass"))
        .isInstanceOf(UnrecognizedSelectorException.class);
  }

  @Test
  void aProgramCannotChangeTheRules() {
    assertRefused(send(runtime, runtime.selector("any"), "runtime"), "newMixin:", "Mixin");
    assertRefused(statics(JavaHost.class), "enable::", runtime, "predicate");
  }

  @Test
  void forwardingIsChecked() {
    DynObject byTarget = runtime.root().newInstance();
    byTarget.setOwnMethod("forwardingTargetForSelector:", Implementation.of(call -> new Vault()));
    assertRefused(byTarget, "secret");

    DynObject byInvocation = runtime.root().newInstance();
    byInvocation.setOwnMethod(
        "methodSignatureForSelector:", Implementation.of(call -> Signature.objects(0)));
    byInvocation.setOwnMethod("forwardInvocation:", Implementation.of(call -> {
      call.argument(0, Invocation.class).invokeWithTarget(new Vault());
      return null;
    }));
    assertRefused(byInvocation, "secret");
  }

  @Test
  void keyValueCodingAndComputedSelectorsOpenNothing() {
    runtime.bindType(Object.class, runtime.root());
    Vault vault = new Vault();
    assertRefused(vault, "performSelector:", "getSecret");
    assertThatThrownBy(() -> send(runtime, vault, "valueForKey:", "secret"))
        .isInstanceOf(UndefinedKeyException.class);
    assertThatThrownBy(() -> send(runtime, vault, "setValue:forKey:", "mine", "key"))
        .isInstanceOf(UndefinedKeyException.class);
    assertThat(vault.key).isEqualTo("key");
  }

  @Test
  void aNewPredicateReachesWarmSites() {
    Sender abs = Sender.of(runtime.selector("abs:"), 1);
    for (int round = 0; round < 5; round++) {
      assertThat(abs.send(statics(Math.class), -1)).isEqualTo(1);
    }
    JavaHost.enable(runtime, member -> !member.name().equals("abs"));
    assertThatThrownBy(() -> abs.send(statics(Math.class), -1))
        .isInstanceOf(SecurityException.class);
  }
}
