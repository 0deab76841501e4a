package wakeline.link;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailure;
import wakeline.net.ws.Dialer;

/**
 * Makes calls so large that they would hold up the link's other calls, on a socket of its own. It
 * makes one call at a time, on the loop, and never dials again.
 *
 * <p>The timeout starts over whenever the gateway confirms a part of the call, so a slow network
 * has all the time that it needs.
 */
public final class UploadSocket {
  /** This is longer than a gateway may take to prepare a chat before it replies. */
  static final Duration STALL_TIMEOUT = Duration.ofSeconds(45);

  private static final ConnectFailure STALLED =
      ConnectFailure.network("The upload made no progress for 45 s.");

  private final Loop loop;
  private final WireProtocol protocol;
  private final Dialer.Socket socket;
  private final FrameWriter writer;
  private Cancellable deadline = Cancellable.NONE;
  private @Nullable Call call;
  private long calls;
  private boolean greeted;
  private boolean closed;

  UploadSocket(Loop loop, Dialer dialer, WireProtocol protocol) {
    this.loop = loop;
    this.protocol = protocol;
    socket = dialer.dial(new SocketListener());
    writer = new FrameWriter(loop, socket, _ -> {});
  }

  /** Makes a call once the last one has ended. The progress is in percent. */
  public void call(
      String method,
      JsonNode params,
      IntConsumer progress,
      Consumer<CallResult<JsonNode>> callback) {
    loop.assertOnLoop();
    if (closed) {
      loop.execute(() -> callback.accept(new CallResult.NeverSent<>()));
    } else {
      String frame = protocol.call(++calls, method, params);
      call = new Call(frame, writer.partsConfirmed(), progress, callback);
      restartDeadline();
      if (greeted) {
        writer.send(frame);
      }
    }
  }

  /** Drops the socket. A call under way is never reported. */
  public void close() {
    loop.assertOnLoop();
    closed = true;
    call = null;
    deadline.cancel();
    socket.abort();
  }

  private void restartDeadline() {
    deadline.cancel();
    deadline = loop.schedule(STALL_TIMEOUT, () -> fail(STALLED));
  }

  private void receive(WireProtocol.Inbound frame) {
    if (frame instanceof WireProtocol.Greeting && !greeted) {
      greeted = true;
      if (call != null) {
        restartDeadline();
        writer.send(call.frame);
      }
    } else if (frame instanceof WireProtocol.Reply reply && reply.id() == calls && call != null) {
      Call answered = call;
      call = null;
      deadline.cancel();
      answered.callback.accept(reply.result());
    }
  }

  private void confirmPart(long number) {
    if (!closed && writer.onPong(number) && call != null) {
      restartDeadline();
      long confirmedChars = (writer.partsConfirmed() - call.partsBefore) * FrameWriter.PART_CHARS;
      call.progress.accept((int) Math.min(100, 100 * confirmedChars / call.frame.length()));
    }
  }

  private void fail(ConnectFailure failure) {
    Call failed = call;
    close();
    if (failed != null) {
      failed.callback.accept(new CallResult.MayHaveArrived<>(failure));
    }
  }

  private record Call(
      String frame,
      long partsBefore,
      IntConsumer progress,
      Consumer<CallResult<JsonNode>> callback) {}

  private final class SocketListener implements Dialer.Listener {
    @Override
    public void onFrame(String text) {
      WireProtocol.Inbound frame = protocol.decode(text);
      loop.execute(() -> receive(frame));
    }

    @Override
    public void onPong(long number) {
      loop.execute(() -> confirmPart(number));
    }

    @Override
    public void onClose(ConnectFailure failure) {
      loop.execute(() -> fail(failure));
    }
  }
}
