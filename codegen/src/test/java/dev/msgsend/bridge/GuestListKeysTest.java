package dev.msgsend.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.msgsend.DynClass;
import dev.msgsend.DynObject;
import dev.msgsend.objc.ObjcRuntime;
import dev.msgsend.objc.Property;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Key-value coding and observing on a guest's subclass of a Java list. */
class GuestListKeysTest {
  @Test
  void itKeepsItsOwnKeysAndPassesTheOthersToItsElements() {
    ObjcRuntime objc = ObjcRuntime.create();
    DynClass item = objc.draftClass("Item", objc.root()).register();
    objc.addProperty(item, Property.stored("price", int.class));
    DynClass basket = objc.draftClass("Basket", objc.root()).register();
    objc.addProperty(basket, Property.stored("owner", String.class));
    JavaBridge.of(objc).extend(basket, ArrayList.class);
    DynObject list = basket.newInstance();
    DynObject first = item.newInstance();
    list.send("add:", first);
    list.send("add:", item.newInstance());
    list.send("setValue:forKey:", 3, "price");
    list.send("setValue:forKey:", "me", "owner");
    List<String> heard = new ArrayList<>();
    objc.observe(list, "@sum.price", change -> heard.add(change.toString()));
    first.send("setPrice:", 10);

    assertThat(list.send("valueForKey:", "@count")).isEqualTo(2);
    assertThat(list.send("valueForKey:", "owner")).isEqualTo("me");
    assertThat(objc.send(Map.of("all", list), "valueForKeyPath:", "all.price"))
        .isEqualTo(List.of(10, 3));
    assertThat(heard).containsExactly("@sum.price: 6 -> 13");
  }
}
