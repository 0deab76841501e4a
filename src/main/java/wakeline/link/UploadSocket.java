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
 * Makes calls so large that they would hold up the link's pings, on a socket of its own. It makes
 * one call at a time, on the loop, and never dials again.
 *
 * <p>A call goes in parts, each followed by a ping. A pong shows that the gateway has read that
 * far, so the timeout applies to progress and a slow network has all the time that it needs. Only a
 * few parts are ever unconfirmed, which keeps the network's queues short for the link as well.
 */
public final class UploadSocket {
  static final int PART_CHARS = 32 << 10;
  static final int PARTS_AHEAD = 4;

  /** This is longer than a gateway may take to prepare a chat before it replies. */
  static final Duration STALL_TIMEOUT = Duration.ofSeconds(45);

  private static final ConnectFailure STALLED = ConnectFailure.network("Nothing moved for 45 s.");

  private final Loop loop;
  private final WireProtocol protocol;
  private final Dialer.Socket socket;
  private Cancellable deadline = Cancellable.NONE;
  private @Nullable Call call;
  private long calls;
  private long pings;
  private boolean greeted;
  private boolean closed;

  UploadSocket(Loop loop, Dialer dialer, WireProtocol protocol) {
    this.loop = loop;
    this.protocol = protocol;
    socket = dialer.dial(new SocketListener());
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
      call = new Call(protocol.call(++calls, method, params), progress, callback);
      proceed();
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

  private void proceed() {
    deadline.cancel();
    if (call != null) {
      deadline = loop.schedule(STALL_TIMEOUT, () -> fail(STALLED));
      if (greeted) {
        call.write();
      }
    }
  }

  private void receive(WireProtocol.Inbound frame) {
    if (frame instanceof WireProtocol.Greeting) {
      greeted = true;
      proceed();
    } else if (frame instanceof WireProtocol.Reply reply && reply.id() == calls && call != null) {
      Call answered = call;
      call = null;
      deadline.cancel();
      answered.callback.accept(reply.result());
    }
  }

  private void confirmPart(long number) {
    if (call != null && call.confirm(number)) {
      proceed();
    }
  }

  private void fail(ConnectFailure failure) {
    Call failed = call;
    close();
    if (failed != null) {
      failed.callback.accept(new CallResult.MayHaveArrived<>(failure));
    }
  }

  private final class Call {
    private final String frame;
    private final IntConsumer progress;
    private final Consumer<CallResult<JsonNode>> callback;
    private final long firstPing = pings;
    private long confirmed = pings;
    private int written;

    Call(String frame, IntConsumer progress, Consumer<CallResult<JsonNode>> callback) {
      this.frame = frame;
      this.progress = progress;
      this.callback = callback;
    }

    void write() {
      while (written < frame.length() && pings - confirmed < PARTS_AHEAD) {
        int end = Math.min(written + PART_CHARS, frame.length());
        if (Character.isHighSurrogate(frame.charAt(end - 1))) {
          end--;
        }
        // A socket that refuses the part has closed, and reports that by itself.
        socket.sendPart(frame.substring(written, end), end == frame.length());
        socket.ping(++pings);
        written = end;
      }
    }

    /** Returns whether the pong shows progress. A gateway may answer only the last of several. */
    boolean confirm(long number) {
      if (number <= confirmed || number > pings) {
        return false;
      }
      confirmed = number;
      progress.accept(
          (int) Math.min(100, 100 * (number - firstPing) * PART_CHARS / frame.length()));
      return true;
    }
  }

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
