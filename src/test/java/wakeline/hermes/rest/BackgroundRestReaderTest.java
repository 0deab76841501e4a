package wakeline.hermes.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import wakeline.link.CallResult;

class BackgroundRestReaderTest {
  private final CompletableFuture<Throwable> uncaught = new CompletableFuture<>();
  private final Executor background =
      Thread.ofPlatform().uncaughtExceptionHandler((_, thrown) -> uncaught.complete(thrown))::start;

  static Stream<Throwable> failures() {
    return Stream.of(new OutOfMemoryError("Java heap space"), new IllegalStateException("a bug"));
  }

  @ParameterizedTest
  @MethodSource("failures")
  void aReadThatThrowsFailsAndReachesTheUncaughtHandler(Throwable failure) {
    var rest =
        new HermesRest(
            () -> {
              if (failure instanceof Error error) {
                throw error;
              }
              throw (RuntimeException) failure;
            });
    var result = new CompletableFuture<CallResult<JsonNode>>();

    new BackgroundRestReader(rest, background, Runnable::run)
        .get("/api/sessions/a/messages", _ -> {}, result::complete);

    assertThat(result.join()).isInstanceOf(CallResult.Failed.class);
    assertThat(uncaught.join()).isSameAs(failure);
  }
}
