package dev.msgsend.samples.som;

import dev.msgsend.DynArray;
import dev.msgsend.DynRuntime;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.Label;
import dev.msgsend.codegen.Value;
import dev.msgsend.codegen.Variable;
import dev.msgsend.samples.som.Ast.ArrayLiteral;
import dev.msgsend.samples.som.Ast.Assignment;
import dev.msgsend.samples.som.Ast.Block;
import dev.msgsend.samples.som.Ast.Expression;
import dev.msgsend.samples.som.Ast.Literal;
import dev.msgsend.samples.som.Ast.Method;
import dev.msgsend.samples.som.Ast.Name;
import dev.msgsend.samples.som.Ast.Send;
import dev.msgsend.samples.som.Ast.SymbolLiteral;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the code of one scope: a method, a closure or an inlined block. The library works out what
 * each closure captures, and which variables must be shared.
 */
final class MethodCompiler {
  final Body body;

  private final Universe universe;
  private final Set<String> fields;
  private final Map<String, Variable> variables = new HashMap<>();
  private boolean inClosure;
  private boolean inlining = true;
  private @Nullable Label restart;

  private MethodCompiler(Universe universe, Set<String> fields, Body body) {
    this.universe = universe;
    this.fields = fields;
    this.body = body;
  }

  static void compile(
      Universe universe, String holder, Set<String> fields, Method method, Body body) {
    Block code = method.code();
    if (code == null) {
      PrimitiveTable.write(holder, method, body);
      return;
    }
    MethodCompiler compiler = new MethodCompiler(universe, fields, body);
    body.line(method.at().line());
    compiler.declare(code, arguments(body, method.arity()));
    if (method.mentionsRestart() && holder.equals("Block")) {
      // No primitive can rewind its caller on the JVM, so here the send becomes a jump.
      body.block((same, start) -> {
        compiler.restart = start;
        return compiler.statements(code);
      });
    } else {
      compiler.statements(code);
    }
    body.answer(body.self());
  }

  /** Runs a literal block in place. Its locals are fresh each time. */
  Value inline(Block block, List<Value> arguments) {
    MethodCompiler inner = nested(body);
    inner.restart = restart;
    inner.declare(block, arguments);
    return inner.statements(block);
  }

  /** Makes a closure of a literal block, in which blocks are in turn inlined or not. */
  Value closure(Block block, boolean inlineWithin) {
    return body.closure(Signature.objects(block.parameters().size()), code -> {
      MethodCompiler inner = nested(code);
      inner.inClosure = true;
      inner.inlining = inlineWithin;
      inner.declare(block, arguments(code, block.parameters().size()));
      code.answer(inner.statements(block));
    });
  }

  Value expression(Expression expression) {
    if (expression instanceof Name name) {
      return read(name);
    } else if (expression instanceof Assignment assignment) {
      return assign(assignment.target(), expression(assignment.value()));
    } else if (expression instanceof Send send) {
      return send(send);
    } else if (expression instanceof Block block) {
      return closure(block, inlining);
    }
    return body.constant(literal(expression));
  }

  private MethodCompiler nested(Body code) {
    MethodCompiler inner = new MethodCompiler(universe, fields, code);
    inner.variables.putAll(variables);
    inner.inClosure = inClosure;
    inner.inlining = inlining;
    return inner;
  }

  static List<Value> arguments(Body body, int count) {
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      arguments.add(body.argument(i));
    }
    return arguments;
  }

  private void declare(Block block, List<Value> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      declare(block.parameters().get(i), arguments.get(i));
    }
    for (Name local : block.locals()) {
      declare(local, body.nil());
    }
  }

  private void declare(Name name, Value initial) {
    variables.put(name.text(), body.variable(name.text(), Object.class, initial));
  }

  private Value statements(Block block) {
    Value last = body.nil();
    for (int i = 0; i < block.statements().size(); i++) {
      body.line(block.lines().get(i));
      last = expression(block.statements().get(i));
    }
    if (block.returns()) {
      returnFromMethod(last);
    }
    return last;
  }

  private void returnFromMethod(Value result) {
    if (inClosure) {
      body.when(body.home().isLive(), live -> live.home().exit(result));
      body.answer(body.send(body.self(), "escapedBlock:", body.thisClosure()));
    } else {
      body.answer(result);
    }
  }

  private Value send(Send send) {
    if (isNamed(send.receiver(), "super")) {
      return body.superSend(send.selector(), evaluateArguments(send));
    } else if (restart != null
        && isNamed(send.receiver(), "self")
        && send.selector().equals("restart")) {
      restart.repeat();
      return body.nil();
    }
    Value inlined = inlining ? new Inliner(this, send).inline() : null;
    if (inlined != null) {
      return inlined;
    }
    return body.send(expression(send.receiver()), send.selector(), evaluateArguments(send));
  }

  private List<Value> evaluateArguments(Send send) {
    List<Value> arguments = new ArrayList<>();
    for (Expression argument : send.arguments()) {
      arguments.add(expression(argument));
    }
    body.line(send.at().line());
    return arguments;
  }

  private static boolean isNamed(Expression expression, String text) {
    return expression instanceof Name name && name.text().equals(text);
  }

  private Value read(Name name) {
    String text = name.text();
    Variable variable = variables.get(text);
    return switch (text) {
      case "self", "super" -> body.self();
      case "nil" -> body.nil();
      case "true", "false" -> body.constant(Boolean.valueOf(text));
      default ->
        variable != null ? variable.get() : fields.contains(text) ? body.ivar(text) : global(name);
    };
  }

  private Value global(Name name) {
    Value value = body.global(name.text());
    if (universe.runtime.global(name.text()).get() != DynRuntime.ABSENT) {
      return value; // SOM has no way to undefine it.
    }
    body.line(name.at().line());
    return body.choose(
        value.isAbsent(),
        unknown ->
            body.send(body.self(), "unknownGlobal:", body.constant(universe.symbol(name.text()))),
        known -> value);
  }

  private Value assign(Name target, Value value) {
    Variable variable = variables.get(target.text());
    if (variable != null) {
      variable.set(value);
    } else {
      body.setIvar(target.text(), value);
    }
    return value;
  }

  private Object literal(Expression expression) {
    if (expression instanceof SymbolLiteral symbol) {
      return universe.symbol(symbol.text());
    } else if (expression instanceof ArrayLiteral array) {
      return DynArray.of(array.elements().stream().map(this::literal).toArray());
    }
    return ((Literal) expression).value();
  }
}
