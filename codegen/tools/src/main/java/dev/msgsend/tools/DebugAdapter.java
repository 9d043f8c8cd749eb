package dev.msgsend.tools;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.jsonrpc.JsonRpcException;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.debug.DebugLauncher;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;

/**
 * A debugger that speaks the Debug Adapter Protocol over two streams, and opens no port.
 *
 * <pre>{@code
 * DebugAdapter.serve(MyProgram::new, System.in, System.out);
 * }</pre>
 *
 * <p>Its launch request takes {@code program}, and optionally {@code args}, {@code cwd},
 * {@code stopOnEntry} and {@code noDebug}.
 */
public final class DebugAdapter {
  private DebugAdapter() {}

  /**
   * Serves one session, until the client disconnects. A program that is still running is then
   * stopped. Nothing else may write to {@code out} meanwhile.
   *
   * @throws IOException if the input ends before the program has, or is not the protocol
   */
  public static void serve(Debuggee.Opener language, InputStream in, OutputStream out)
      throws IOException, InterruptedException {
    Session session = new Session(language);
    Launcher<IDebugProtocolClient> launcher = new DebugLauncher.Builder<IDebugProtocolClient>()
        .setLocalService(session)
        .setRemoteInterface(IDebugProtocolClient.class)
        .setInput(in)
        .setOutput(out)
        .setExceptionHandler(DebugAdapter::refusal)
        .create();
    session.connect(launcher.getRemoteProxy());
    Thread reader =
        new Thread(() -> read(in, launcher.getRemoteEndpoint(), session), "msgsend debug adapter");
    reader.setDaemon(true); // A read of standard input cannot be interrupted.
    reader.start();
    try {
      session.awaitEnd();
    } finally {
      session.close();
    }
  }

  /**
   * LSP4J's own reader would only log a message that it cannot answer, and leave the client
   * waiting.
   */
  private static void read(InputStream in, RemoteEndpoint endpoint, Session session) {
    StreamMessageProducer requests =
        new StreamMessageProducer(in, endpoint.getJsonHandler(), endpoint) {
          @Override
          protected void fireError(Throwable error) {
            String problem =
                String.valueOf(error.getMessage()).lines().findFirst().orElse("");
            session.end("the debugger's client sent what is not the Debug Adapter Protocol ("
                + problem + ")");
            close();
          }
        };
    try {
      requests.listen(message -> {
        endpoint.consume(message);
        session.responded();
      });
    } catch (JsonRpcException unreadable) {
      // To the session that is the same as the end of the input.
    } finally {
      session.inputEnded();
    }
  }

  private static ResponseError refusal(Throwable failure) {
    Throwable cause = failure;
    while (cause.getCause() != null && !(cause instanceof BadRequest)) {
      cause = cause.getCause();
    }
    String problem = cause instanceof UnsupportedOperationException
        ? "this debugger does not support that request"
        : cause instanceof BadRequest || cause instanceof ResponseErrorException
            ? cause.getMessage()
            : cause.toString();
    return new ResponseError(ResponseErrorCode.RequestFailed, problem, null);
  }
}
