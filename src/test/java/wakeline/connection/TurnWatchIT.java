package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.health.Component;
import wakeline.health.HealthLevel;
import wakeline.health.progress.ProgressLimits;
import wakeline.health.progress.TurnMonitor;
import wakeline.health.progress.TurnProgress;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

@ExtendWith(RealHermesExtension.class)
class TurnWatchIT {
  private final AtomicReference<Connection> connection = new AtomicReference<>();
  private final ClientFactory factory =
      (core, saved, token, listener) -> {
        var made = new Connection(core, TestGateways.withToken(core, saved, token), listener);
        connection.set(made);
        made.start(() -> {});
        return new ClientFactory.Running(
            made.chats(), made.inbox(), made.status(), made.timeline(), made::close);
      };

  @Test
  void aRetryLoopOnRealHermesHoldsOnlyItsOwnChatUntilTheUserStopsIt(RealHermes hermes)
      throws Exception {
    try (var client = new BlockingClient(factory, hermes.url(), hermes.token())) {
      TurnMonitor watch = connection.get().turnWatch().orElseThrow();
      watch.setLimits(new ProgressLimits(Duration.ofSeconds(5), Duration.ofSeconds(6)), _ -> {});
      String stuck = client.openNewChat();
      client.enter("get stuck");
      eventually(
          () ->
              assertThat(watch.turns().get())
                  .singleElement()
                  .matches(turn -> turn.stage() == TurnProgress.Stage.STOP_OFFERED)
                  .matches(turn -> turn.activity().contains("has failed in the same way")));
      eventually(() -> assertThat(chatBackend()).isEqualTo(HealthLevel.DEGRADED));

      OutboxMessage held = client.enter("hello again");
      client.openNewChat();
      OutboxMessage elsewhere = client.enter("hello from elsewhere");
      assertThat(client.awaitResult(elsewhere).ending()).isEqualTo(TurnEnding.ANSWERED);
      assertThat(client.statesOf(held)).isEqualTo(List.of(OutboxMessage.State.WAITING));

      client.chats().stop(stuck, _ -> {});
      eventually(() -> assertThat(client.statesOf(held)).contains(OutboxMessage.State.ACCEPTED));
      assertThat(client.results()).extracting(TurnResult::ending).contains(TurnEnding.STOPPED);
      // Hermes 0.19 joins an unanswered prompt to the next, so that turn can get stuck too.
      client.chats().stop(stuck, _ -> {});
      eventually(() -> assertThat(chatBackend()).isEqualTo(HealthLevel.RUNNING));
    }
  }

  private HealthLevel chatBackend() {
    return connection
        .get()
        .health()
        .report()
        .get()
        .map(look -> look.report().status(Component.CHAT_BACKEND).level())
        .orElse(HealthLevel.UNKNOWN);
  }

  private static void eventually(ThrowingRunnable assertion) {
    await().atMost(Duration.ofSeconds(90)).untilAsserted(assertion);
  }
}
