package wakeline.hermes.chat.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.chat.port.RemoteChat;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.net.ConnectFailureException;

/**
 * Makes the REST calls that chats need, in the background, and reports on the loop.
 *
 * @param rest scoped to the profile
 */
public record ServeRest(String profile, HermesRest rest, Executor background, Executor loop) {
  private static final Logger LOG = LoggerFactory.getLogger(ServeRest.class);

  /** Reports why no chat can be attached in the profile, if none can. */
  void checkProfile(Consumer<Optional<RemoteChat.AttachResult>> callback) {
    inBackground(this::findObstacle, callback);
  }

  /** The route takes the profile from these fields, and not from its query. */
  void patchChat(String storedId, JsonNode fields, Consumer<CallResult<Boolean>> callback) {
    inBackground(() -> changeChat("PATCH", storedId, fields).map(_ -> true), callback);
  }

  void deleteChat(String storedId, Consumer<CallResult<Boolean>> callback) {
    inBackground(
        () -> changeChat("DELETE", storedId, null).map(reply -> !reply.has("already_absent")),
        callback);
  }

  void deleteFile(String path) {
    background.execute(
        () -> {
          try {
            rest.send("DELETE", "/api/files", Json.object().put("path", path));
          } catch (ConnectFailureException e) {
            LOG.warn("An unsent attachment stays on the gateway: {}", e.getMessage());
          }
        });
  }

  /** Only a 4xx is a refusal. A proxy answers 502 or 504 when it has lost the real response. */
  private CallResult<JsonNode> changeChat(String method, String storedId, @Nullable JsonNode body) {
    try {
      RestResponse response =
          rest.request(method, "/api/sessions/" + HermesRest.encode(storedId), body);
      return response.status() / 100 == 4
          ? new CallResult.Rejected<>(0, response.failure().orElseThrow().message())
          : new CallResult.Ok<>(response.orThrow());
    } catch (ConnectFailureException e) {
      return new CallResult.MayHaveArrived<>(e.failure());
    }
  }

  private Optional<RemoteChat.AttachResult> findObstacle() {
    try {
      rest.get("/api/sessions?limit=1");
      return Optional.empty();
    } catch (ConnectFailureException e) {
      return Optional.of(
          isKnownToBeMissing()
              ? new RemoteChat.Impossible("The gateway has no profile named “" + profile + "”.")
              : new RemoteChat.Postponed(e.getMessage()));
    }
  }

  /** Listing the profiles is slow, so it is done only to explain a failure. */
  private boolean isKnownToBeMissing() {
    try {
      return rest.profiles().stream().noneMatch(profile::equalsIgnoreCase);
    } catch (ConnectFailureException e) {
      return false;
    }
  }

  private <T> void inBackground(Supplier<T> work, Consumer<T> callback) {
    background.execute(
        () -> {
          T value = work.get();
          loop.execute(() -> callback.accept(value));
        });
  }
}
