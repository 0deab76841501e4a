package wakeline.link;

import java.util.function.Function;
import wakeline.net.ConnectFailure;

/**
 * Says how a call ended. A retry is safe after {@link NeverSent}, but may repeat the work after
 * {@link MayHaveArrived}.
 */
public sealed interface CallResult<T> {

  record Ok<T>(T value) implements CallResult<T> {}

  /** The gateway received the call and turned it down. */
  record Rejected<T>(int code, String message) implements CallResult<T> {}

  /**
   * Wakeline could not make the call or finish the work, for a reason other than the link or a
   * refusal by the gateway.
   *
   * @param isPartlyDone whether some of the work may have been done; the message then says so
   */
  record Failed<T>(String message, boolean isPartlyDone) implements CallResult<T> {
    public Failed(String message) {
      this(message, false);
    }

    public static <T> Failed<T> partlyDone(String message) {
      return new Failed<>(message, true);
    }
  }

  /** Nothing was written, so trying again is safe. */
  record NeverSent<T>() implements CallResult<T> {}

  /**
   * The call was written and no reply came. The gateway may have acted on it, or may still do so.
   */
  record MayHaveArrived<T>(ConnectFailure failure) implements CallResult<T> {}

  /** Returns why the call did not succeed, in words for the user, or an empty string. */
  default String problem() {
    return switch (this) {
      case Ok<T> _ -> "";
      case Rejected<T> rejected -> rejected.message();
      case Failed<T> failed -> failed.message();
      case NeverSent<T> _ -> "The gateway is not connected.";
      case MayHaveArrived<T> lost -> lost.failure().message();
    };
  }

  default <R> CallResult<R> map(Function<T, R> reader) {
    return switch (this) {
      case Ok<T> ok -> new Ok<>(reader.apply(ok.value()));
      case Rejected<T> rejected -> new Rejected<>(rejected.code(), rejected.message());
      case Failed<T> failed -> new Failed<>(failed.message(), failed.isPartlyDone());
      case NeverSent<T> _ -> new NeverSent<>();
      case MayHaveArrived<T> lost -> new MayHaveArrived<>(lost.failure());
    };
  }
}
