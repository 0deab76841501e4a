package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.chat.model.Entry;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.view.RequestCard;
import wakeline.rig.BlockingClient;
import wakeline.rig.ClientFactory;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

/** What becomes of an approval on real Hermes when a cut comes between it and its answer. */
@ExtendWith(RealHermesExtension.class)
class ApprovalsIT {
  private static final Duration TIMEOUT = Duration.ofMinutes(1);

  private final String tag = UUID.randomUUID().toString().substring(0, 8) + " ";
  private RealHermes hermes;
  private FaultRelay relay;
  private BlockingClient client;
  private String chatId;

  @BeforeEach
  void connect(RealHermes hermes) throws IOException {
    this.hermes = hermes;
    relay = FaultRelay.start(hermes.url());
    client = new BlockingClient(ClientFactory.PRODUCT, relay.url(), hermes.token());
    chatId = client.openNewChat();
  }

  @AfterEach
  void disconnect() throws IOException {
    client.close();
    relay.close();
    hermes.restoreConfig();
  }

  @Test
  void anAllowThatACutHoldsBackApprovesNoLaterCommand() {
    OutboxMessage first = client.enter(tag + "delete it");
    Request approval = awaitApproval();
    assumeTrue(approval.id().startsWith("event:"), "Later gateways give each approval an id.");
    long socket = client.generation();

    // Only the frame of an answer has this size: a ping or a resume is less, and REST is more.
    var cut = relay.cutBeforeRequest(bytes -> bytes > 104 && bytes < 120);
    answer(approval, Request.Choice.ONCE);
    client.awaitSocketAfter(socket);
    assertThat(cut).isDone();
    // The user presses Allow for as long as it is offered.
    await()
        .atMost(TIMEOUT)
        .until(
            () -> {
              answer(approval, Request.Choice.ONCE);
              return client.hasLeft(first);
            });

    OutboxMessage second = client.enter(tag + "delete it again");
    Request next = awaitApproval();
    relay.release();
    // A whole turn in another chat gives the late answer the time to arrive.
    client.awaitResult(client.enter(client.openNewChat(), tag + "meanwhile"));
    answer(next, Request.Choice.DENY);
    client.awaitResult(second);

    assertThat(hermes.model().scratch()).exists();
    assertThat(client.results().getFirst().reply()).doesNotContain("The command ran.");
  }

  @Test
  void aCommandThatWasBlockedUnseenIsMarkedFailedAndIsNoPlainSuccess() throws IOException {
    Path config = hermes.home().resolve("config.yaml");
    Files.writeString(
        config, Files.readString(config).replace("mode: manual", "mode: manual\n  timeout: 2"));
    OutboxMessage message = client.enter(tag + "delete it");
    awaitApproval();

    client.chats().setVisible(false);
    relay.offline(true);
    // The approval times out meanwhile.
    await().pollDelay(Duration.ofSeconds(11)).atMost(TIMEOUT).until(() -> true);
    relay.offline(false);
    relay.resetCut();

    assertThat(client.awaitResult(message).ending()).isEqualTo(TurnEnding.ANSWERED);
    await().atMost(TIMEOUT).until(() -> client.view().running() == null);
    assertThat(client.view().history())
        .filteredOn(Entry.Tool.class::isInstance)
        .map(entry -> ((Entry.Tool) entry).failed())
        .containsExactly(true);
    assertThat(client.inbox())
        .map(it -> it.summary().headline())
        .contains("A command was blocked and did not run")
        .doesNotContain("Reply finished", "Approval needed");
  }

  private Request awaitApproval() {
    client.await("approval", () -> openRequest().isPresent());
    return openRequest().orElseThrow();
  }

  private Optional<Request> openRequest() {
    return client.view().requests().stream()
        .filter(RequestCard::waits)
        .map(RequestCard::request)
        .findFirst();
  }

  private void answer(Request request, Request.Choice choice) {
    client.chats().answer(chatId, request.id(), new Request.ApprovalAnswer(choice));
  }
}
