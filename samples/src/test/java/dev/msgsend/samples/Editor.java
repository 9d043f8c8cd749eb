package dev.msgsend.samples;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import org.eclipse.lsp4j.debug.Breakpoint;
import org.eclipse.lsp4j.debug.BreakpointEventArguments;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.NextArguments;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsArguments;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.SourceBreakpoint;
import org.eclipse.lsp4j.debug.StackFrame;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.StepOutArguments;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.launch.DSPLauncher;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;

/** A client of the Debug Adapter Protocol, with a sample under {@code --dap} in another JVM. */
public final class Editor implements IDebugProtocolClient, AutoCloseable {
  final Process process;
  final IDebugProtocolServer adapter;
  final BlockingQueue<String> printed = new LinkedBlockingQueue<>();
  final BlockingQueue<Breakpoint> moved = new LinkedBlockingQueue<>();
  int thread;

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final BlockingQueue<Object> events = new LinkedBlockingQueue<>();

  Editor(String language) throws Exception {
    process = new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            language,
            "--dap")
        .start();
    var launcher = DSPLauncher.createClientLauncher(
        this, process.getInputStream(), process.getOutputStream(), threads, next -> next);
    adapter = launcher.getRemoteProxy();
    var unused = launcher.startListening();
    InitializeRequestArguments request = new InitializeRequestArguments();
    request.setAdapterID(language);
    assertThat(adapter.initialize(request).get().getSupportsConfigurationDoneRequest())
        .isTrue();
    assertThat(events.poll(60, SECONDS)).isEqualTo("initialized");
  }

  @Override
  public void initialized() {
    events.add("initialized");
  }

  @Override
  public void stopped(StoppedEventArguments event) {
    events.add(event);
  }

  @Override
  public void exited(ExitedEventArguments event) {
    events.add(event);
  }

  @Override
  public void output(OutputEventArguments event) {
    printed.add(event.getCategory() + ": " + event.getOutput().strip());
  }

  @Override
  public void breakpoint(BreakpointEventArguments event) {
    moved.add(event.getBreakpoint());
  }

  void launch(Path program, boolean stopsOnUncaught) throws Exception {
    adapter.launch(Map.of("program", program.toString())).get();
    SetExceptionBreakpointsArguments filters = new SetExceptionBreakpointsArguments();
    filters.setFilters(stopsOnUncaught ? new String[] {"uncaught"} : new String[0]);
    adapter.setExceptionBreakpoints(filters).get();
    adapter.configurationDone(new ConfigurationDoneArguments()).get();
  }

  Breakpoint[] breakAt(Path file, int... lines) throws Exception {
    SetBreakpointsArguments request = new SetBreakpointsArguments();
    request.setSource(new Source());
    request.getSource().setPath(file.toString());
    request.setBreakpoints(Arrays.stream(lines)
        .mapToObj(line -> {
          SourceBreakpoint breakpoint = new SourceBreakpoint();
          breakpoint.setLine(line);
          return breakpoint;
        })
        .toArray(SourceBreakpoint[]::new));
    return adapter.setBreakpoints(request).get().getBreakpoints();
  }

  /** Such as {@code step [f:2, script:9]}, or {@code exit 0}. */
  String awaitStop() throws Exception {
    Object event = events.poll(60, SECONDS);
    if (event instanceof ExitedEventArguments exit) {
      return "exit " + exit.getExitCode();
    }
    StoppedEventArguments stop = (StoppedEventArguments) event;
    thread = stop.getThreadId();
    return stop.getReason() + " "
        + frames().stream()
            .filter(frame -> frame.getSource().getPath() != null)
            .map(frame -> frame.getName() + ":" + frame.getLine())
            .toList();
  }

  List<StackFrame> frames() throws Exception {
    StackTraceArguments request = new StackTraceArguments();
    request.setThreadId(thread);
    return List.of(adapter.stackTrace(request).get().getStackFrames());
  }

  /** The reference of a scope of the frame that is so many calls out. */
  int scope(int depth, int index) throws Exception {
    ScopesArguments request = new ScopesArguments();
    request.setFrameId(frames().get(depth).getId());
    return adapter.scopes(request).get().getScopes()[index].getVariablesReference();
  }

  Map<String, Variable> variables(int reference) throws Exception {
    VariablesArguments request = new VariablesArguments();
    request.setVariablesReference(reference);
    Map<String, Variable> all = new LinkedHashMap<>();
    for (Variable each : adapter.variables(request).get().getVariables()) {
      all.put(each.getName(), each);
    }
    return all;
  }

  List<String> values(int reference) throws Exception {
    return variables(reference).values().stream()
        .map(each -> each.getName() + " = " + each.getValue())
        .toList();
  }

  String resume() throws Exception {
    ContinueArguments request = new ContinueArguments();
    request.setThreadId(thread);
    adapter.continue_(request).get();
    return awaitStop();
  }

  String stepOver() throws Exception {
    NextArguments request = new NextArguments();
    request.setThreadId(thread);
    adapter.next(request).get();
    return awaitStop();
  }

  String stepIn() throws Exception {
    StepInArguments request = new StepInArguments();
    request.setThreadId(thread);
    adapter.stepIn(request).get();
    return awaitStop();
  }

  String stepOut() throws Exception {
    StepOutArguments request = new StepOutArguments();
    request.setThreadId(thread);
    adapter.stepOut(request).get();
    return awaitStop();
  }

  @Override
  public void close() throws IOException {
    process.getOutputStream().close();
    process.toHandle().destroyForcibly();
    threads.shutdownNow();
  }
}
