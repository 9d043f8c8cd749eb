package dev.msgsend.host;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.Consumer;

/** Java classes for sends to reach. */
public final class Fixtures {
  private Fixtures() {}

  public interface Greeter {
    String greet(String name);
  }

  private static final class PrivateGreeter implements Greeter {
    @Override
    public String greet(String name) {
      return "hello " + name + extra();
    }

    @SuppressWarnings("EffectivelyPrivate") // Reflection finds it, and a send must not.
    public String extra() {
      return "!";
    }
  }

  static Greeter privateGreeter() {
    return new PrivateGreeter();
  }

  public static class Bean {
    public static int instances;
    public static final String KIND = "bean";
    public final int id = 7;
    public long weight;
    private String name = "none";

    public Bean() {}

    public Bean(String name) {
      this.name = name;
    }

    public Bean(int weight) {
      this.weight = weight;
    }

    public static String twice(String text) {
      return text + text;
    }

    public static String twice(Object other) {
      return "two things";
    }

    public String getName() {
      return name;
    }

    public void setName(String name) {
      this.name = "set " + name;
    }

    public boolean isHeavy() {
      return weight > 10;
    }

    public void fail(IOException e) throws IOException {
      throw e;
    }
  }

  public static class SubBean extends Bean {}

  public static class Overloaded {
    public String one(Object value) {
      return "Object";
    }

    public String one(String value) {
      return "String";
    }

    public String one(int value) {
      return "int";
    }

    public String number(long value) {
      return "long";
    }

    public String number(double value) {
      return "double";
    }

    public String narrow(int value) {
      return "int";
    }

    public String narrow(short value) {
      return "short";
    }

    public String two(Object first, Object second) {
      return "Object,Object";
    }

    public String two(int first, String second) {
      return "int,String";
    }

    public String cross(String first, Object second) {
      return "String,Object";
    }

    public String cross(Object first, String second) {
      return "Object,String";
    }

    public String many(int first, String second) {
      return "fixed";
    }

    public String many(Object... all) {
      return Arrays.toString(all);
    }

    public int sum(int... all) {
      return Arrays.stream(all).sum();
    }
  }

  public static class Vault {
    public String key = "key";

    public static String master() {
      return "master";
    }

    public String getSecret() {
      return "secret";
    }

    public void accept(String value) {
      key = value;
    }

    public String open(String password) {
      return "opened";
    }
  }

  /** The compiler gives it a bridge method that leads to the vault's. */
  public static class Shop extends Vault implements Consumer<String> {
    public String open(Integer hour) {
      return "at " + hour;
    }
  }

  static Vault privateVault() {
    return new Vault() {
      @Override
      public String getSecret() {
        return super.getSecret() + "!";
      }
    };
  }

  static class Concealed {
    public int count(String... words) {
      return words.length;
    }
  }

  public static class Revealed extends Concealed {}
}
