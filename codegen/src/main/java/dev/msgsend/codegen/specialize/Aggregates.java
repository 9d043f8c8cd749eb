package dev.msgsend.codegen.specialize;

import dev.msgsend.args.ArgumentPlan;
import dev.msgsend.args.ArgumentPlan.Source;
import dev.msgsend.codegen.ir.Assembler;
import dev.msgsend.codegen.ir.JavaCallee;
import dev.msgsend.codegen.ir.Opcode;
import dev.msgsend.codegen.support.Resumption;
import dev.msgsend.codegen.support.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Short arrays, and the maps of named arguments. They start out virtual, so a rest parameter, a
 * spread or a pair of results that stays in inlined code is never made.
 */
final class Aggregates {
  private static final int MAX_VIRTUAL = 16;

  private final Walk walk;

  Aggregates(Walk walk) {
    this.walk = walk;
  }

  /** What a plan gives for these values. */
  List<Known> arguments(ArgumentPlan plan, List<Known> values) {
    return sources(Arrays.asList(plan.sources), values);
  }

  private List<Known> sources(List<Source> sources, List<Known> values) {
    List<Known> given = new ArrayList<>();
    for (Source source : sources) {
      if (source instanceof ArgumentPlan.Argument argument) {
        given.add(values.get(argument.index()));
      } else if (source instanceof ArgumentPlan.Constant constant) {
        given.add(walk.constant(constant.value()));
      } else if (source instanceof ArgumentPlan.Rest rest) {
        given.add(array(asObjects(sources(rest.elements(), values)), ofSite(0)));
      } else {
        ArgumentPlan.KeywordRest rest = (ArgumentPlan.KeywordRest) source;
        given.add(map(rest.names(), asObjects(sources(rest.values(), values))));
      }
    }
    return given;
  }

  private List<Known> asObjects(List<Known> values) {
    for (int i = 0; i < values.size(); i++) {
      values.set(i, walk.as(Object.class, values.get(i)));
    }
    return values;
  }

  /** A site's own allocation is for the instance that it may make. */
  private Lessons.Allocation ofSite(int which) {
    return walk.frame.lessons.allocation(~walk.position).slot(which);
  }

  private Known array(List<Known> elements, Lessons.Allocation allocation) {
    return allocation.escapes || elements.size() > MAX_VIRTUAL
        ? Known.register(Object[].class, realArray(elements))
        : withCells(Known.Form.ARRAY, Object[].class, allocation, elements);
  }

  /** A virtual object with a cell for each of its contents. */
  Known withCells(
      Known.Form form, Class<?> type, Lessons.Allocation allocation, List<Known> contents) {
    Known made = Known.virtual(form, type, allocation);
    made.captures = new ArrayList<>();
    for (Known content : contents) {
      Known cell =
          Known.virtual(Known.Form.CELL, Object.class, allocation.slot(made.captures.size()));
      walk.state().contents.put(cell, content);
      made.captures.add(cell);
    }
    return made;
  }

  /** Writes a new array of the values, and gives its register. */
  int realArray(List<Known> values) {
    Assembler out = walk.out;
    int array = out.compute(Object[].class, Opcode.NEW_ARRAY, out.constant(values.size()));
    for (int i = 0; i < values.size(); i++) {
      out.run(Opcode.SET_ELEMENT, array, out.constant(i), walk.use(values.get(i), Object.class));
    }
    return array;
  }

  private Known map(List<String> names, List<Known> values) {
    Lessons.Allocation allocation = ofSite(1);
    if (allocation.escapes) {
      JavaCallee make =
          JavaCallee.quiet(Values.class, "keywords", Map.class, List.class, Object[].class);
      return walk.call(make, walk.out.constant(List.class, names), realArray(values));
    }
    Known map = withCells(Known.Form.KEYWORDS, LinkedHashMap.class, allocation, values);
    map.names = names;
    return map;
  }

  Known newArray() {
    Class<?> type = walk.resultType();
    Known blank = type == long[].class
        ? Known.constant(long.class, 0L)
        : type == double[].class
            ? Known.constant(double.class, 0.0)
            : type == Object[].class ? Known.nil() : null;
    Lessons.Allocation allocation = walk.frame.lessons.allocation(walk.position);
    return blank != null
            && !allocation.escapes
            && walk.simplest(walk.operand(0)).value instanceof Integer length
            && length >= 0
            && length <= MAX_VIRTUAL
        ? withCells(Known.Form.ARRAY, type, allocation, Collections.nCopies(length, blank))
        : walk.copy();
  }

  Known length() {
    Known array = walk.operand(0);
    return array.form == Known.Form.ARRAY
        ? Known.constant(int.class, array.captures.size())
        : walk.copy();
  }

  Known element() {
    Known cell = cell();
    return cell != null ? walk.state().content(cell) : walk.copy();
  }

  Known setElement() {
    Known cell = cell();
    if (cell == null) {
      return walk.copy();
    }
    Class<?> component = walk.operand(0).type.getComponentType();
    Known value = walk.operand(2);
    walk.state()
        .contents
        .put(
            cell,
            component == Object.class || component == value.type
                ? walk.as(component, value)
                : walk.compute(component, Opcode.MOVE, walk.use(value, component)));
    return Known.nil();
  }

  /** The cell of the element that the instruction reaches, if that is virtual. */
  private @Nullable Known cell() {
    Known array = walk.operand(0);
    return array.form == Known.Form.ARRAY
            && walk.simplest(walk.operand(1)).value instanceof Integer index
            && index >= 0
            && index < array.captures.size()
        ? array.captures.get(index)
        : null;
  }

  /**
   * What a call of Java code gives if it only asks a virtual map a question, or steps a virtual
   * generator; otherwise null.
   */
  @Nullable
  Known ask(JavaCallee callee) {
    if (callee.mark != null || callee.owner == Resumption.class) {
      return new Fusion(walk).call(callee);
    } else if (callee.form != JavaCallee.Form.VIRTUAL
        || walk.operand(0).form != Known.Form.KEYWORDS) {
      return null;
    }
    Known map = walk.operand(0);
    if (callee.name.equals("size") || callee.name.equals("isEmpty")) {
      return callee.name.equals("size")
          ? Known.constant(int.class, map.names.size())
          : Known.truth(map.names.isEmpty());
    }
    Object asked = callee.type.parameterCount() < 2 ? null : walk.simplest(walk.operand(1)).value;
    if (!(asked instanceof String key)) {
      return null;
    }
    int index = map.names.indexOf(key);
    Known value = index < 0 ? null : walk.state().content(map.captures.get(index));
    return switch (callee.name) {
      case "containsKey" -> Known.truth(value != null);
      case "get" -> value != null ? value : Known.nil();
      case "getOrDefault" -> value != null ? value : walk.as(Object.class, walk.operand(2));
      default -> null;
    };
  }
}
