package wakeline.connection;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import wakeline.chat.Outgoing;
import wakeline.chat.Request;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

@ExtendWith(RealHermesExtension.class)
class RealHermesActionsIT extends ActionsThroughConnection {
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
  void aSecretIsSavedByHermesAndNeverShownToTheModel() {
    Outgoing message = client.enter("I need a key");
    Request.Secret request = awaitSecret();
    assertThat(request).isEqualTo(new Request.Secret(request.id(), "TEST_KEY", "The test key"));

    client.chats().answer(chat, request.id(), new Request.Disclosure("k-12345"));
    client.awaitResult(message);

    assertThat(hermes.home().resolve(".env")).content().contains("TEST_KEY=k-12345");
    assertThat(client.view().toString()).doesNotContain("k-12345");
  }
}
