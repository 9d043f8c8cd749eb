package dev.msgsend.tools;

import static dev.msgsend.tools.BadRequest.require;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.msgsend.tools.Stepper.Goal;
import dev.msgsend.tools.Stepper.Guest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.eclipse.lsp4j.debug.Capabilities;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.ContinueResponse;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.ExceptionBreakMode;
import org.eclipse.lsp4j.debug.ExceptionBreakpointsFilter;
import org.eclipse.lsp4j.debug.ExceptionInfoArguments;
import org.eclipse.lsp4j.debug.ExceptionInfoResponse;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.NextArguments;
import org.eclipse.lsp4j.debug.PauseArguments;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetVariableArguments;
import org.eclipse.lsp4j.debug.SetVariableResponse;
import org.eclipse.lsp4j.debug.SourceArguments;
import org.eclipse.lsp4j.debug.SourceBreakpoint;
import org.eclipse.lsp4j.debug.SourceResponse;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.StepOutArguments;
import org.eclipse.lsp4j.debug.TerminateArguments;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.eclipse.lsp4j.debug.ThreadsResponse;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesResponse;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.jspecify.annotations.Nullable;

/** The requests of one debug session. They come one at a time, on one thread. */
final class Session implements IDebugProtocolServer {
  private static final String UNCAUGHT = "uncaught";

  private record Launched(
      LaunchOptions options, Debuggee program, Execution execution, Inspector inspector) {}

  private final Debuggee.Opener language;
  private final Client client = new Client();
  private final Sources sources = new Sources(client);
  private final Breakpoints breakpoints = new Breakpoints(client, sources);
  private final Stepper stepper = new Stepper(client, sources, breakpoints);

  /** The protocol wants a response before the events that its request causes. */
  private final List<Runnable> afterResponse = new ArrayList<>();

  private final CompletableFuture<String> ended = new CompletableFuture<>();
  private volatile @Nullable Launched launched;
  private boolean isConfigured;

  Session(Debuggee.Opener language) {
    this.language = language;
  }

  void connect(IDebugProtocolClient remote) {
    client.remote = remote;
  }

  void responded() {
    List<Runnable> work = List.copyOf(afterResponse);
    afterResponse.clear();
    work.forEach(Runnable::run);
  }

  void inputEnded() {
    Launched last = launched;
    end(last != null && last.execution.hasEnded() ? "" : "the debugger's client went away");
  }

  /** Ends the session, with no problem if the text is empty. The first end counts. */
  void end(String problem) {
    ended.complete(problem);
  }

  void awaitEnd() throws IOException, InterruptedException {
    String problem;
    try {
      problem = ended.get();
    } catch (ExecutionException e) {
      throw new AssertionError(e);
    }
    Launched last = launched;
    if (!problem.isEmpty()) {
      throw new IOException(problem
          + (last == null || last.execution.hasEnded() ? "" : ", so the program was stopped"));
    }
  }

  void close() throws InterruptedException {
    client.remote = null;
    stopProgram();
    Launched last = launched;
    if (last != null) {
      last.execution.awaitEnd();
    }
  }

  private void stopProgram() {
    Launched last = launched;
    if (last != null) {
      last.execution.stop();
    }
    stepper.close();
  }

  private CompletableFuture<Void> then(Runnable work) {
    afterResponse.add(work);
    return completedFuture(null);
  }

  @Override
  public CompletableFuture<Capabilities> initialize(InitializeRequestArguments request) {
    require(request, "arguments");
    client.firstLine = Boolean.FALSE.equals(request.getLinesStartAt1()) ? 0 : 1;
    client.firstColumn = Boolean.FALSE.equals(request.getColumnsStartAt1()) ? 0 : 1;
    client.usesUris = "uri".equals(request.getPathFormat());
    ExceptionBreakpointsFilter uncaught = new ExceptionBreakpointsFilter();
    uncaught.setFilter(UNCAUGHT);
    uncaught.setLabel("Uncaught exceptions");
    uncaught.setDefault_(true);
    Capabilities can = new Capabilities();
    can.setExceptionBreakpointFilters(new ExceptionBreakpointsFilter[] {uncaught});
    can.setSupportsConfigurationDoneRequest(true);
    can.setSupportsDelayedStackTraceLoading(true);
    can.setSupportsEvaluateForHovers(true);
    can.setSupportsExceptionInfoRequest(true);
    can.setSupportsSetVariable(true);
    can.setSupportsTerminateRequest(true);
    afterResponse.add(() -> client.send(IDebugProtocolClient::initialized));
    return completedFuture(can);
  }

  @Override
  public CompletableFuture<Void> launch(Map<String, Object> request) {
    if (launched != null) {
      throw new BadRequest("a program has been launched already");
    }
    LaunchOptions options = LaunchOptions.of(Objects.requireNonNullElse(request, Map.of()));
    Debuggee program;
    try {
      program =
          language.open(options.program().toString(), options.arguments(), client.out, client.err);
    } catch (Exception e) {
      throw new BadRequest(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }
    Execution execution = new Execution(program, client, stepper);
    stepper.guest(execution.thread).goal = options.stopOnEntry() ? Goal.ENTRY : Goal.NONE;
    launched = new Launched(options, program, execution, new Inspector(client, sources, program));
    return then(this::startIfReady);
  }

  @Override
  public CompletableFuture<Void> configurationDone(ConfigurationDoneArguments request) {
    isConfigured = true;
    return then(this::startIfReady);
  }

  private void startIfReady() {
    Launched ready = launched;
    if (isConfigured && ready != null && ready.execution.thread.getState() == Thread.State.NEW) {
      if (!ready.options.noDebug()) {
        stepper.start(ready.program.runtime());
      }
      ready.execution.thread.start();
    }
  }

  @Override
  @SuppressWarnings("deprecation") // Older clients send only the lines.
  public CompletableFuture<SetBreakpointsResponse> setBreakpoints(SetBreakpointsArguments request) {
    List<Integer> lines = require(request, "arguments").getBreakpoints() != null
        ? Arrays.stream(request.getBreakpoints()).map(SourceBreakpoint::getLine).toList()
        : Arrays.stream(Objects.requireNonNullElse(request.getLines(), new int[0]))
            .boxed()
            .toList();
    SetBreakpointsResponse response = new SetBreakpointsResponse();
    response.setBreakpoints(
        breakpoints.set(require(request.getSource(), "source"), lines, afterResponse::add));
    afterResponse.add(stepper::refresh);
    return completedFuture(response);
  }

  @Override
  public CompletableFuture<SetExceptionBreakpointsResponse> setExceptionBreakpoints(
      SetExceptionBreakpointsArguments request) {
    String[] filters = require(require(request, "arguments").getFilters(), "filters");
    stepper.stopsOnUncaught = Arrays.asList(filters).contains(UNCAUGHT);
    stepper.refresh();
    return completedFuture(new SetExceptionBreakpointsResponse());
  }

  @Override
  public CompletableFuture<ThreadsResponse> threads() {
    ThreadsResponse response = new ThreadsResponse();
    response.setThreads(stepper.guests().stream()
        .map(guest -> {
          var shown = new org.eclipse.lsp4j.debug.Thread();
          shown.setId(guest.id);
          shown.setName(guest.thread.getName());
          return shown;
        })
        .toArray(org.eclipse.lsp4j.debug.Thread[]::new));
    return completedFuture(response);
  }

  @Override
  public CompletableFuture<Void> pause(PauseArguments request) {
    Guest guest = guest(require(request, "arguments").getThreadId());
    return then(() -> stepper.pause(guest));
  }

  @Override
  public CompletableFuture<ContinueResponse> continue_(ContinueArguments request) {
    return resume(require(request, "arguments").getThreadId(), Goal.NONE).thenApply(unused -> {
      ContinueResponse response = new ContinueResponse();
      response.setAllThreadsContinued(true);
      stepper.guests().stream()
          .filter(guest -> guest.suspension != null)
          .forEach(guest -> resume(guest, Goal.NONE));
      return response;
    });
  }

  @Override
  public CompletableFuture<Void> next(NextArguments request) {
    return resume(require(request, "arguments").getThreadId(), Goal.OVER);
  }

  @Override
  public CompletableFuture<Void> stepIn(StepInArguments request) {
    return resume(require(request, "arguments").getThreadId(), Goal.IN);
  }

  @Override
  public CompletableFuture<Void> stepOut(StepOutArguments request) {
    return resume(require(request, "arguments").getThreadId(), Goal.OUT);
  }

  private CompletableFuture<Void> resume(int threadId, Goal goal) {
    resume(guest(threadId), goal);
    return then(stepper::refresh);
  }

  private void resume(Guest guest, Goal goal) {
    Suspension suspension = suspension(guest);
    guest.goal = goal;
    guest.suspension = null;
    inspector().forget(suspension);
    afterResponse.add(suspension::end);
  }

  @Override
  public CompletableFuture<StackTraceResponse> stackTrace(StackTraceArguments request) {
    Suspension suspension = suspension(guest(require(request, "arguments").getThreadId()));
    return inspector().stackTrace(suspension, request.getStartFrame(), request.getLevels());
  }

  @Override
  public CompletableFuture<ScopesResponse> scopes(ScopesArguments request) {
    return inspector().scopes(require(request, "arguments").getFrameId());
  }

  @Override
  public CompletableFuture<VariablesResponse> variables(VariablesArguments request) {
    return inspector().variables(require(request, "arguments"));
  }

  @Override
  public CompletableFuture<SetVariableResponse> setVariable(SetVariableArguments request) {
    int reference = require(request, "arguments").getVariablesReference();
    return inspector()
        .set(reference, require(request.getName(), "name"), require(request.getValue(), "value"));
  }

  @Override
  public CompletableFuture<EvaluateResponse> evaluate(EvaluateArguments request) {
    int frame = require(require(request, "arguments").getFrameId(), "frameId");
    return inspector().evaluate(frame, require(request.getExpression(), "expression"));
  }

  @Override
  public CompletableFuture<ExceptionInfoResponse> exceptionInfo(ExceptionInfoArguments request) {
    Throwable failure = suspension(guest(require(request, "arguments").getThreadId())).failure;
    if (failure == null) {
      throw new BadRequest("the thread has not stopped for an exception");
    }
    ExceptionInfoResponse response = new ExceptionInfoResponse();
    response.setExceptionId(failure.getClass().getSimpleName());
    response.setDescription(failure.getMessage());
    response.setBreakMode(ExceptionBreakMode.UNHANDLED);
    return completedFuture(response);
  }

  @Override
  public CompletableFuture<SourceResponse> source(SourceArguments request) {
    throw new BadRequest("this code has no file on disk");
  }

  @Override
  public CompletableFuture<Void> terminate(TerminateArguments request) {
    Launched last = launched;
    boolean hasStarted = last != null && last.execution.thread.getState() != Thread.State.NEW;
    return then(
        hasStarted
            ? this::stopProgram
            : () -> client.send(to -> to.terminated(new TerminatedEventArguments())));
  }

  @Override
  public CompletableFuture<Void> disconnect(DisconnectArguments request) {
    return then(() -> end(""));
  }

  private Guest guest(int threadId) {
    return stepper.guests().stream()
        .filter(guest -> guest.id == threadId)
        .findAny()
        .orElseThrow(() -> new BadRequest("there is no thread " + threadId));
  }

  private static Suspension suspension(Guest guest) {
    Suspension suspension = guest.suspension;
    if (suspension == null) {
      throw new BadRequest("thread " + guest.id + " is not stopped");
    }
    return suspension;
  }

  private Inspector inspector() {
    Launched last = launched;
    if (last == null) {
      throw new BadRequest("no program has been launched");
    }
    return last.inspector;
  }
}
