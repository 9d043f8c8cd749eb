package dev.msgsend.codegen.interpret;

import static java.util.Objects.requireNonNull;

import dev.msgsend.DynClass;
import dev.msgsend.Home;
import dev.msgsend.codegen.support.Cell;
import dev.msgsend.codegen.support.Resumption;
import dev.msgsend.codegen.support.Unwinding;
import dev.msgsend.layout.FieldLayout;
import dev.msgsend.spi.InlineObject;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How an exit gets one value for the interpreter. Specialized code may never have made it. */
public sealed interface Recipe {
  /** The value. {@code made} has the objects made so far, so that each is made once. */
  @Nullable
  Object make(Map<Integer, @Nullable Object> saved, IdentityHashMap<Recipe, Object> made);

  /** A register of the specialized code. */
  record Saved(int register) implements Recipe {
    @Override
    public @Nullable Object make(
        Map<Integer, @Nullable Object> saved, IdentityHashMap<Recipe, Object> made) {
      return saved.get(register);
    }
  }

  /** A constant. */
  record Constant(@Nullable Object value) implements Recipe {
    @Override
    public @Nullable Object make(
        Map<Integer, @Nullable Object> saved, IdentityHashMap<Recipe, Object> made) {
      return value;
    }
  }

  /** A closure. */
  record NewClosure(AdaptiveBody code, List<Recipe> captures) implements Recipe {
    @Override
    public @Nullable Object make(
        Map<Integer, @Nullable Object> saved, IdentityHashMap<Recipe, Object> made) {
      @Nullable Object[] values = new Object[captures.size()];
      for (int i = 0; i < values.length && !made.containsKey(this); i++) {
        values[i] = captures.get(i).make(saved, made);
      }
      // It has been made meanwhile if it captures a cell that holds it.
      if (!made.containsKey(this)) {
        made.put(this, BodyClosure.of(code, values));
      }
      return made.get(this);
    }
  }

  /** A cell, whose one element is its content. That may lead back here. */
  record NewCell(List<Recipe> content) implements Recipe {
    @Override
    public @Nullable Object make(
        Map<Integer, @Nullable Object> saved, IdentityHashMap<Recipe, Object> made) {
      if (!made.containsKey(this)) {
        Cell cell = Cell.of(null);
        made.put(this, cell);
        cell.value = content.get(0).make(saved, made);
      }
      return made.get(this);
    }
  }

  /** An open object, with the value for each slot or {@code ABSENT}. Those may lead back here. */
  record NewInstance(DynClass isa, InlineObject.Size size, FieldLayout layout, List<Recipe> slots)
      implements Recipe {
    @Override
    public @Nullable Object make(
        Map<Integer, @Nullable Object> saved, IdentityHashMap<Recipe, Object> made) {
      if (!made.containsKey(this)) {
        InlineObject object = size.make(isa, layout);
        made.put(this, object);
        for (int slot = 0; slot < slots.size(); slot++) {
          object.put(layout, slot, slots.get(slot).make(saved, made));
        }
      }
      return made.get(this);
    }
  }

  /** An array, whose elements may lead back here. */
  record NewArray(Class<?> component, List<Recipe> elements) implements Recipe {
    @Override
    public @Nullable Object make(
        Map<Integer, @Nullable Object> saved, IdentityHashMap<Recipe, Object> made) {
      if (!made.containsKey(this)) {
        Object array = Array.newInstance(component, elements.size());
        made.put(this, array);
        for (int i = 0; i < elements.size(); i++) {
          Array.set(array, i, elements.get(i).make(saved, made));
        }
      }
      return made.get(this);
    }
  }

  /** A map of named arguments, whose values may lead back here. */
  record NewKeywords(List<String> names, List<Recipe> values) implements Recipe {
    @Override
    public @Nullable Object make(
        Map<Integer, @Nullable Object> saved, IdentityHashMap<Recipe, Object> made) {
      if (!made.containsKey(this)) {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        made.put(this, map);
        for (int i = 0; i < names.size(); i++) {
          map.put(names.get(i), values.get(i).make(saved, made));
        }
      }
      return made.get(this);
    }
  }

  /** A generator, with its closure, its state, the value that it is ahead by, and its result. */
  record NewGenerator(Resumption.Maker maker, List<Recipe> parts) implements Recipe {
    @Override
    public @Nullable Object make(
        Map<Integer, @Nullable Object> saved, IdentityHashMap<Recipe, Object> made) {
      if (!made.containsKey(this)) {
        // It is made before its parts, which may lead back here.
        Object generator = maker.make();
        made.put(this, generator);
        int state = (Integer) requireNonNull(parts.get(1).make(saved, made));
        maker.restore(
            generator,
            requireNonNull(parts.get(0).make(saved, made)),
            state,
            parts.get(state == Resumption.AHEAD ? 2 : 3).make(saved, made));
      }
      return made.get(this);
    }
  }

  /** A home. */
  record NewHome(Recipe isLive) implements Recipe {
    @Override
    public @Nullable Object make(
        Map<Integer, @Nullable Object> saved, IdentityHashMap<Recipe, Object> made) {
      if (!made.containsKey(this)) {
        Home home = Unwinding.interpretedHome();
        if (Boolean.FALSE.equals(isLive.make(saved, made))) {
          home.end();
        }
        made.put(this, home);
      }
      return made.get(this);
    }
  }
}
