package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import wakeline.rig.FaultRelay;
import wakeline.rig.Nginx;
import wakeline.rig.RealHermes;

/** From the first screen to a reply, against a real Hermes behind a real nginx. */
class ConnectingIT {

  @Test
  void anUntrustedCertificateAndAWrongPasswordAreEachMendedInTheWindow(@TempDir Path home)
      throws Exception {
    try (var hermes = RealHermes.launchWithPassword();
        var nginx = Nginx.inFrontOf(hermes.url());
        var relay = FaultRelay.start(nginx.url());
        var app = new AppRobot(home)) {
      app.fill("#address", nginx.urlThrough(relay.url()) + "/sessions").click("Connect");
      app.see("SHA-256 fingerprint")
          .click("Trust it")
          .see("User name")
          .seeNo("Session token")
          .seeNo("Sign in with");
      app.fill("#user", RealHermes.USER)
          .fill("#password", "wrong")
          .click("Connect")
          .see("Welcome", "user name or password");

      app.fill("#password", hermes.password()).click("Connect").see("Connected");
      app.say("hello").see("You said: hello");

      relay.cut();
      app.say("after the cut").see("You said: after the cut");
      app.click("Connections")
          .click("Test connection")
          .see("Certificate", "Sign-in", "Ready", "accepts the sign-in");

      app.click("New connection")
          .fill("#address", hermes.url().toString())
          .fill("#profile", "nope")
          .click("Password");
      app.fill("#user", RealHermes.USER)
          .fill("#password", hermes.password())
          .click("Test connection")
          .see("has no profile nope. It has: default");
      app.click("Save and connect")
          .see("(nope)", "Connected")
          .say("misdirected?")
          .see("Refused", "nope");
      assertThat(hermes.model().prompts()).noneMatch(prompt -> prompt.contains("misdirected?"));
    }
  }
}
