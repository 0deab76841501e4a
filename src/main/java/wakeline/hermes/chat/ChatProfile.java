package wakeline.hermes.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.chat.port.RemoteChat;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestResponse;
import wakeline.link.CallResult;
import wakeline.net.ConnectFailureException;

/** The Hermes profile that a connection's chats live in. */
sealed interface ChatProfile {

  /** Names the profile in a call that takes one. */
  ObjectNode scope(ObjectNode params);

  /** Whichever profile the gateway was started in. */
  record Own() implements ChatProfile {
    @Override
    public ObjectNode scope(ObjectNode params) {
      return params;
    }
  }

  /**
   * One that the user chose. On its socket, {@code hermes serve} 0.19 takes an unknown name for its
   * own profile, and lists its own chats whatever the name. Its REST routes do neither.
   *
   * @param rest scoped to this profile
   */
  record Named(String name, HermesRest rest, Executor background, Executor loop)
      implements ChatProfile {

    @Override
    public ObjectNode scope(ObjectNode params) {
      return params.put("profile", name);
    }

    /** Reports why no chat can be attached in this profile, if none can. */
    void check(Consumer<Optional<RemoteChat.AttachResult>> callback) {
      offLoop(this::obstacle, callback);
    }

    void list(Consumer<CallResult<JsonNode>> callback) {
      offLoop(this::listing, callback);
    }

    void delete(String storedId, Consumer<CallResult<Boolean>> callback) {
      offLoop(
          () -> {
            try {
              String route = "/api/sessions/" + URLEncoder.encode(storedId, UTF_8);
              return deletion(rest.request("DELETE", route, null));
            } catch (ConnectFailureException e) {
              return new CallResult.MayHaveArrived<>(e.failure());
            }
          },
          callback);
    }

    /** Only a 4xx is a clear no. A proxy answers 502 or 504 when it has lost the real answer. */
    private static CallResult<Boolean> deletion(RestResponse response) {
      if (response.failure().isEmpty()) {
        return new CallResult.Ok<>(!response.json().has("already_absent"));
      }
      return response.status() / 100 == 4
          ? new CallResult.Rejected<>(0, response.failure().get().message())
          : new CallResult.MayHaveArrived<>(response.failure().get());
    }

    private Optional<RemoteChat.AttachResult> obstacle() {
      try {
        rest.get("/api/sessions?limit=1");
        return Optional.empty();
      } catch (ConnectFailureException e) {
        return Optional.of(
            isKnownToBeMissing()
                ? new RemoteChat.Impossible("The gateway has no profile named “" + name + "”.")
                : new RemoteChat.Postponed(e.failure().message()));
      }
    }

    /** Slow, so it is asked only to explain a failure. */
    private boolean isKnownToBeMissing() {
      try {
        return rest.profiles().stream().noneMatch(name::equalsIgnoreCase);
      } catch (ConnectFailureException e) {
        return false;
      }
    }

    private CallResult<JsonNode> listing() {
      try {
        // Later versions refuse a higher limit.
        return new CallResult.Ok<>(
            rest.get("/api/sessions?order=recent&exclude_sources=tool&limit=100"));
      } catch (ConnectFailureException e) {
        return new CallResult.Failed<>(e.failure().message());
      }
    }

    private <T> void offLoop(Supplier<T> work, Consumer<T> callback) {
      background.execute(
          () -> {
            T value = work.get();
            loop.execute(() -> callback.accept(value));
          });
    }
  }
}
