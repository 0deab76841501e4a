package wakeline.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEnding;
import wakeline.link.CallResult;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

@ExtendWith(RealHermesExtension.class)
class RealHermesActionsIT extends AbstractChatActionsTest {
  private final RealHermes hermes;

  RealHermesActionsIT(RealHermes hermes) {
    this.hermes = hermes;
  }

  @BeforeAll
  static void installSkillsAndASudoThatOnlyChecksItsPassword(RealHermes hermes) throws IOException {
    install(hermes, "count", "", "Count to 2.");
    install(
        hermes,
        "needs-key",
        "required_environment_variables:\n  - name: TEST_KEY\n    prompt: The test key\n",
        "Use the key.");
    Path sudo = Files.createDirectories(hermes.model().scratch()).resolve("sudo");
    Files.writeString(sudo, "#!/bin/sh\nread -r word\ntest \"$word\" = " + PASSWORD + "\n");
    Files.setPosixFilePermissions(sudo, PosixFilePermissions.fromString("rwx------"));
  }

  /** Hermes 0.19 lists the skills of whichever profile had the first chat since it started. */
  @BeforeAll
  static void forgetOtherProfiles(RealHermes hermes) {
    hermes.kill();
    hermes.start();
  }

  /** As on Hermes 0.18, a switch without {@code --session} would now rewrite the file. */
  @BeforeEach
  void makeModelSwitchesLastAndAddCommands() throws IOException {
    hermes.restoreConfig();
    Path config = hermes.home().resolve("config.yaml");
    Files.writeString(
        config,
        Files.readString(config)
                .replace("  provider:", "  persist_switch_by_default: true\n  provider:")
            + """
            quick_commands:
              small: {type: alias, target: /model stub-small}
              short: {type: alias, target: /mod stub-small}
              three: {type: alias, target: /queue count to 3}
            """);
  }

  private static void install(RealHermes hermes, String skill, String fields, String body)
      throws IOException {
    Files.writeString(
        Files.createDirectories(hermes.home().resolve("skills").resolve(skill)).resolve("SKILL.md"),
        "---\nname: %s\ndescription: For a test.\n%s---\n%s\n".formatted(skill, fields, body));
  }

  @Override
  URI url() {
    return hermes.url();
  }

  @Override
  String token() {
    return hermes.token();
  }

  @Override
  Path home() {
    return hermes.home();
  }

  @Override
  Path uploadRoot() {
    return hermes.home().getParent();
  }

  @Test
  void aWithdrawnMessageTakesItsCopiesOffTheGatewayAndLeavesThoseOfASentOne() throws IOException {
    client.awaitResult(send("hello", attach("tidy.txt", "sent".getBytes(UTF_8))));
    var uploaded = new CompletableFuture<OutboxMessage>();
    client
        .chats()
        .view()
        .subscribe(
            view ->
                view.outbox().stream()
                    .filter(it -> it.text().equals("never mind"))
                    .filter(it -> !it.attachments().getLast().handle().isEmpty())
                    .filter(uploaded::complete)
                    .forEach(it -> client.chats().hold(chat, it.id())));
    send("never mind", attach("tidy.txt", "unsent".getBytes(UTF_8)), attach("tidy.png", PIXEL));
    OutboxMessage message = uploaded.orTimeout(90, SECONDS).join();
    assertThat(copiesNamed("tidy")).hasSize(3);

    client.chats().withdraw(chat, message.id(), _ -> {});

    await()
        .atMost(30, SECONDS)
        .ignoreException(UncheckedIOException.class)
        .until(() -> copiesNamed("tidy").size() == 1);
    assertThat(copiesNamed("tidy").getFirst()).hasContent("sent");
    assertThat(client.say("next").ending()).isEqualTo(TurnEnding.ANSWERED);
  }

  private List<Path> copiesNamed(String stem) throws IOException {
    try (Stream<Path> files = Files.walk(uploadRoot())) {
      return files.filter(it -> it.getFileName().toString().startsWith(stem)).toList();
    }
  }

  @Test
  void anAliasIsFollowedButNeverToTheModelOfEveryChat() throws IOException {
    byte[] config = Files.readAllBytes(hermes.home().resolve("config.yaml"));

    assertThat(run("/small").draft()).isEqualTo("/model stub-small");
    assertThat(outcomeOf("/short"))
        .isEqualTo(new CallResult.Failed<>("There is no command /mod here."));
    assertThat(run("/three").prompt()).isEqualTo("count to 3");

    client.await("reply", () -> client.results().size() == 1);
    assertThat(hermes.home().resolve("config.yaml")).hasBinaryContent(config);
  }

  @Test
  void aSecretIsSavedByHermesAndNeverShownToTheModel() {
    OutboxMessage message = client.enter("I need a key");
    Request.Secret request = awaitSecret();
    assertThat(request).isEqualTo(new Request.Secret(request.id(), "TEST_KEY", "The test key"));

    client.chats().answer(chat, request.id(), new Request.SecretAnswer("k-12345"));
    client.awaitResult(message);

    assertThat(hermes.home().resolve(".env")).content().contains("TEST_KEY=k-12345");
    assertThat(client.view().toString()).doesNotContain("k-12345");
  }
}
