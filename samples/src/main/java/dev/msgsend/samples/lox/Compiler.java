package dev.msgsend.samples.lox;

import static java.util.Objects.requireNonNull;

import dev.msgsend.Implementation;
import dev.msgsend.Signature;
import dev.msgsend.codegen.Body;
import dev.msgsend.codegen.BodyCompiler;
import dev.msgsend.codegen.Value;
import dev.msgsend.codegen.Variable;
import dev.msgsend.samples.lox.Ast.Expression;
import dev.msgsend.samples.lox.Ast.Statement;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Writes the body of one function, or of a script.
 *
 * @param variables the variables in reach, by the identity of the token that declared each
 */
record Compiler(Lox lox, BodyCompiler bodies, Ast.Function function, Map<Token, Variable> variables)
    implements Consumer<Body> {
  /** For a function with no variables around it. */
  Compiler(Lox lox, BodyCompiler bodies, Ast.Function function) {
    this(lox, bodies, function, new IdentityHashMap<>(function.parameters().size()));
  }

  @Override
  public void accept(Body body) {
    body.line(function.name().line());
    for (int i = 0; i < function.parameters().size(); i++) {
      define(body, function.parameters().get(i), body.argument(i));
    }
    for (Statement statement : function.body()) {
      execute(body, statement);
    }
  }

  private Value execute(Body body, Statement statement) {
    if (statement instanceof Ast.Evaluate evaluate) {
      value(at(body, evaluate.line()), evaluate.expression());
    } else if (statement instanceof Ast.Declare declare) {
      declare(body, declare.target(), declare.value());
    } else if (statement instanceof Ast.Print print) {
      body.send(value(at(body, print.line()), print.value()), Lox.PRINT);
    } else if (statement instanceof Ast.Return leave) {
      body.answer(value(at(body, leave.line()), leave.value()));
    } else if (statement instanceof Ast.Block block) {
      for (Statement each : block.statements()) {
        execute(body, each);
      }
    } else if (statement instanceof Ast.If chain) {
      body.chooseFirst(
          chain.branches(),
          (head, branch) -> test(at(head, branch.line()), branch.condition()),
          (then, branch) -> execute(then, branch.then()),
          Body::nil);
    } else if (statement instanceof Ast.While loop) {
      body.line(loop.keyword().line());
      body.whileLoop(
          head -> test(head, loop.condition()), (round, label) -> execute(round, loop.body()));
    }
    return body.nil();
  }

  private void declare(Body body, Ast.Name target, Expression value) {
    Token name = target.name();
    body.line(name.line());
    if (target.declaration() == null) {
      body.setGlobal(name.text(), value(body, value));
    } else if (value instanceof Ast.Function || value instanceof Ast.ClassBody) {
      // Its code may use its own name.
      define(body, name, body.nil()).set(value(body, value));
    } else {
      define(body, name, value(body, value));
    }
  }

  private Variable define(Body body, Token name, Value value) {
    Variable variable = body.variable(name.text(), Object.class, value);
    variables.put(name, variable);
    return variable;
  }

  private Value value(Body body, Expression expression) {
    if (expression instanceof Ast.Literal literal) {
      return body.constant(literal.value());
    } else if (expression instanceof Ast.Name name) {
      return read(body, name);
    } else if (expression instanceof Ast.Binary binary) {
      return binary(body, binary);
    } else if (expression instanceof Ast.Call call) {
      return call(body, call);
    } else if (expression instanceof Ast.Group group) {
      return value(body, group.inner());
    } else if (expression instanceof Ast.Unary unary) {
      if (unary.operator().is("!")) {
        return test(body, unary.operand()).not();
      }
      Value operand = value(body, unary.operand());
      return at(body, unary.operator()).send(operand, Operators.NEGATE);
    } else if (expression instanceof Ast.Assign assign) {
      return assign(body, assign.target(), value(body, assign.value()));
    } else if (expression instanceof Ast.Get get) {
      Value object = value(body, get.object());
      return at(body, get.name()).field(object, get.name().text());
    } else if (expression instanceof Ast.Put put) {
      Value object = value(body, put.target().object());
      Value value = value(body, put.value());
      at(body, put.target().name()).setField(object, put.target().name().text(), value);
      return value;
    } else if (expression instanceof Ast.Super inherited) {
      Token name = inherited.name();
      return at(body, name).message(name.text()).tagged(LoxPolicy.BIND).sendToSuper();
    } else if (expression instanceof Ast.Function nested) {
      return function(body, nested);
    } else if (expression instanceof Ast.ClassBody declared) {
      return defineClass(body, declared);
    }
    return body.self();
  }

  /** Everything is true but nil and false. */
  private Value test(Body body, Expression condition) {
    return isTrue(body, value(body, condition));
  }

  private static Value isTrue(Body body, Value value) {
    if (value.type() == boolean.class) {
      return value;
    }
    Value object = value.cast(Object.class);
    return body.choose(
        object.isInstanceOf(Boolean.class),
        then -> object.cast(boolean.class),
        otherwise -> object.isNil().not());
  }

  private Value binary(Body body, Ast.Binary binary) {
    Token operator = binary.operator();
    Value left = value(body, binary.left());
    if (operator.is("and")) {
      return body.choose(isTrue(body, left), yes -> value(yes, binary.right()), no -> left);
    } else if (operator.is("or")) {
      return body.choose(isTrue(body, left), yes -> left, no -> value(no, binary.right()));
    }
    Value right = value(body, binary.right());
    body.line(operator.line());
    return switch (operator.text()) {
      case "+", "-", "*", "/" -> body.send(left, operator.text(), right);
      case "!=" -> compare(body, left, "==", right).not();
      default -> compare(body, left, operator.text(), right);
    };
  }

  private static Value compare(Body body, Value left, String operator, Value right) {
    return body.message(operator).with(right).returning(boolean.class).sendTo(left);
  }

  private Value read(Body body, Ast.Name name) {
    return name.declaration() == null
        ? at(body, name.name()).global(name.name().text())
        : requireNonNull(variables.get(name.declaration())).get();
  }

  private Value assign(Body body, Ast.Name target, Value value) {
    if (target.declaration() == null) {
      read(body, target); // Only a declaration makes a global.
      body.setGlobal(target.name().text(), value);
    } else {
      requireNonNull(variables.get(target.declaration())).set(value);
    }
    return value;
  }

  private Value call(Body body, Ast.Call call) {
    if (call.callee() instanceof Ast.Super inherited) {
      return body.superSend(inherited.name().text(), arguments(body, call));
    } else if (call.callee() instanceof Ast.Get get) {
      return body.send(value(body, get.object()), get.name().text(), arguments(body, call));
    }
    return body.callClosure(value(body, call.callee()), arguments(body, call));
  }

  private List<Value> arguments(Body body, Ast.Call call) {
    List<Value> values = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      values.add(value(body, argument));
    }
    body.line(call.close().line());
    return values;
  }

  /** A global function captures nothing, so its body can wait until it is first called. */
  private Value function(Body body, Ast.Function nested) {
    String name = nested.name().text();
    return nested.isGlobal()
        ? body.constant(bodies.lazy().function(name, signature(nested), compilerOf(nested)))
        : body.function(name, signature(nested), compilerOf(nested));
  }

  private Value method(Body body, String className, Ast.Function method) {
    String name = method.name().text();
    if (method.isGlobal()) {
      BodyCompiler inClass = bodies.lazy().className(className);
      return body.constant(inClass.method(name, signature(method), compilerOf(method)));
    }
    Value closure = body.method(name, signature(method), compilerOf(method));
    return body.callStatic(Implementation.class, "of", closure);
  }

  /** Each run of a declaration makes a new class, but no new code. */
  private Value defineClass(Body body, Ast.ClassBody declared) {
    Ast.Name superclass = declared.superclass();
    Value parent = superclass == null ? body.constant(lox.instances) : read(body, superclass);
    String name = declared.name().text();
    Value made = body.constant(lox).call("newClass", body.constant(name), parent);
    for (Ast.Function method : declared.methods()) {
      Value code = method(body, name, method);
      made.call("methods").call("replace", body.constant(method.name().text()), code);
    }
    return made;
  }

  private Compiler compilerOf(Ast.Function nested) {
    return nested.isGlobal()
        ? new Compiler(lox, bodies, nested)
        : new Compiler(lox, bodies, nested, variables);
  }

  private static Signature signature(Ast.Function function) {
    return Signature.objects(function.parameters().size());
  }

  private static Body at(Body body, Token token) {
    return at(body, token.line());
  }

  /** Each statement gives its line, so that a debugger can stop there and coverage can count it. */
  private static Body at(Body body, int line) {
    if (line > 0) {
      body.line(line);
    }
    return body;
  }
}
