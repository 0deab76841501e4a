package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;
import java.util.function.Function;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.link.CallResult;

/** Tests and converts the results of calls to Hermes. */
public final class CallResults {
  private CallResults() {}

  public static boolean hasCode(CallResult<?> result, int code) {
    return result instanceof CallResult.Rejected<?> rejected && rejected.code() == code;
  }

  /** Returns a callback that passes a reply to the next step, and a failure to the caller. */
  public static <R, T> Consumer<CallResult<R>> chain(
      Consumer<CallResult<T>> caller, Consumer<R> next) {
    return result -> {
      if (result instanceof CallResult.Ok(R reply)) {
        next.accept(reply);
      } else {
        caller.accept(
            result.map(
                _ -> {
                  throw new AssertionError("A failure has no value.");
                }));
      }
    };
  }

  /** Returns a callback that parses a reply, and rewords a refusal for the user. */
  public static <T> Consumer<CallResult<JsonNode>> parsing(
      Function<JsonNode, T> parser, Consumer<CallResult<T>> caller) {
    return result -> caller.accept(explain(result).map(parser));
  }

  /** Rewords a refusal for the user. */
  public static CallResult<JsonNode> explain(CallResult<JsonNode> result) {
    if (!(result instanceof CallResult.Rejected<?> rejected)) {
      return result;
    }
    boolean unknown = rejected.code() == ErrorCodes.UNKNOWN_METHOD;
    String message =
        switch (unknown ? ErrorReasons.UNSUPPORTED : ErrorReasons.reason(rejected)) {
          case ErrorReasons.UNSUPPORTED -> "This gateway does not offer that.";
          case ErrorReasons.DRAINING -> "The gateway is restarting. Try again when it is back.";
          case ErrorReasons.BUSY -> "The chat is busy. Try again when its turn is over.";
          case ErrorReasons.STALE, ErrorReasons.REVISION_CONFLICT ->
              "The chat has just changed. Try again.";
          default -> "Hermes says: " + rejected.message();
        };
    return new CallResult.Rejected<>(rejected.code(), message);
  }

  /** Returns a callback that reports false if the call was refused for the given reason. */
  public static Consumer<CallResult<JsonNode>> falseIf(
      String reason,
      Function<CallResult<JsonNode>, CallResult<Boolean>> otherwise,
      Consumer<CallResult<Boolean>> caller) {
    return result ->
        caller.accept(
            ErrorReasons.reason(result).equals(reason)
                ? new CallResult.Ok<>(false)
                : otherwise.apply(result));
  }
}
