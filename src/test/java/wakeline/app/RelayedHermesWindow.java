package wakeline.app;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import wakeline.rig.FaultRelay;
import wakeline.rig.RealHermes;
import wakeline.rig.RealHermesExtension;

/** The whole window, connected for each test to a real Hermes behind a relay. */
@ExtendWith(RealHermesExtension.class)
abstract class RelayedHermesWindow {
  @TempDir Path folder;
  RealHermes hermes;
  FaultRelay relay;
  AppRobot app;

  @BeforeEach
  void connect(RealHermes real) throws Exception {
    hermes = real;
    relay = FaultRelay.start(hermes.url());
    app = new AppRobot(folder).connect(relay.url(), hermes.token()).see("Connected");
  }

  @AfterEach
  void stop() {
    app.close();
    relay.close();
  }

  Path onGateway(String name, byte[] content) throws IOException {
    return Files.write(
        Files.createDirectories(hermes.home().resolve("made")).resolve(name), content);
  }

  /** Noise does not compress, so this takes several chunks. */
  static byte[] noise() throws IOException {
    var picture = new BufferedImage(400, 300, BufferedImage.TYPE_INT_RGB);
    picture.setRGB(0, 0, 400, 300, new Random(1).ints(400 * 300).toArray(), 0, 400);
    var bytes = new ByteArrayOutputStream();
    ImageIO.write(picture, "png", bytes);
    return bytes.toByteArray();
  }

  AppRobot turn(String prompt) {
    return app.say(prompt).see("You said: " + prompt).awaitIdle();
  }

  List<String> promptsOfLastRequest() {
    return hermes
        .model()
        .lastRequest()
        .path("messages")
        .valueStream()
        .filter(it -> it.path("role").asText().equals("user"))
        .map(it -> it.path("content").asText().lines().findFirst().orElse(""))
        .toList();
  }
}
