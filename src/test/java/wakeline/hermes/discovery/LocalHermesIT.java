package wakeline.hermes.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static wakeline.hermes.discovery.FakeInstall.eventually;
import static wakeline.hermes.discovery.FakeInstall.whoAnswers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import wakeline.gateway.LocalDetection.Kind;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.LinkStatus;
import wakeline.link.LinkTiming;
import wakeline.loop.ThreadLoop;
import wakeline.net.ws.WebSocketDialer;
import wakeline.rig.HermesUser;

/** "This computer" with the real Hermes. Each story runs in the JVM of a {@link HermesUser}. */
class LocalHermesIT {

  @ParameterizedTest
  @EnumSource
  void withRealHermes(Story story, @TempDir Path home) throws IOException, InterruptedException {
    new HermesUser(home).run(Story.class, story.name());
  }

  enum Story {
    IT_IS_STARTED_AND_STARTED_AGAIN_AND_ENDED {
      @Override
      void play(Path home, Map<String, String> environment) throws IOException {
        write(home, ".hermes/config.yaml", "# the root\n");
        try (var hermes = new LocalHermes(environment, home, "");
            var link = new Link(hermes)) {
          assertThat(hermes.detect().kind()).isEqualTo(Kind.INSTALLED);
          assertThat(running("serve")).isEmpty();
          link.connect();
          assertThat(whoAnswers(hermes.endpoint())).startsWith("# the root");
          ProcessHandle first = running("serve").getFirst();
          first.destroyForcibly();
          eventually().until(() -> !first.isAlive() && !running("serve").isEmpty());
          link.awaitConnected();
          assertThat(running("serve")).hasSize(1);
        }
        eventually().until(() -> running("serve").isEmpty());
        assertThat(home.resolve(".hermes/gateway.pid")).doesNotExist();
      }
    },

    A_PROFILE_WITH_A_SAVED_TOKEN_IS_SERVED_AND_AN_UNKNOWN_ONE_IS_NOT {
      @Override
      void play(Path home, Map<String, String> environment) throws IOException {
        write(home, ".hermes/profiles/work/config.yaml", "# at work\n");
        write(home, ".hermes/profiles/work/.env", "HERMES_DASHBOARD_SESSION_TOKEN='saved'\n");
        try (var work = new LocalHermes(environment, home, "work");
            var unknown = new LocalHermes(environment, home, "play")) {
          assertThat(whoAnswers(work.endpoint())).startsWith("# at work");
          assertThatThrownBy(() -> whoAnswers(unknown.endpoint()))
              .hasMessageContaining("Profile 'play' does not exist");
        }
      }
    },

    A_RUNNING_DASHBOARD_IS_ENTERED_AND_LEFT_RUNNING {
      @Override
      void play(Path home, Map<String, String> environment) throws IOException {
        write(home, "data/config.yaml", "# moved\n");
        write(home, "pages/index.html", "<html><head></head></html>");
        Files.createDirectories(home.resolve("pages/assets"));
        environment.put("HERMES_HOME", home + "/data");
        var command =
            new ProcessBuilder(
                home + "/.local/bin/hermes", "dashboard", "--no-open", "--port", "0");
        command.environment().putAll(environment);
        command.environment().put("HERMES_WEB_DIST", home + "/pages");
        Process dashboard = command.redirectErrorStream(true).start();
        try {
          String ready =
              dashboard.inputReader().lines().filter(l -> l.contains("READY")).findFirst().get();
          environment.put(LocalInstall.PORT, ready.replaceAll(".*port=", ""));
          try (var hermes = new LocalHermes(environment, home, "");
              var link = new Link(hermes)) {
            assertThat(hermes.detect().kind()).isEqualTo(Kind.RUNNING);
            link.connect();
            assertThat(running("serve")).isEmpty();
          }
          try (var again = new LocalHermes(environment, home, "")) {
            assertThat(whoAnswers(again.endpoint())).startsWith("# moved");
            assertThat(running("serve")).isEmpty();
          }
        } finally {
          dashboard.destroyForcibly();
        }
      }
    };

    abstract void play(Path home, Map<String, String> environment) throws IOException;

    public static void main(String[] args) throws IOException {
      valueOf(args[0]).play(Path.of(System.getenv("HOME")), new HashMap<>(System.getenv()));
    }

    private static void write(Path home, String file, String text) throws IOException {
      Files.createDirectories(home.resolve(file).getParent());
      Files.writeString(home.resolve(file), text);
    }

    private static List<ProcessHandle> running(String subcommand) {
      return ProcessHandle.current()
          .children()
          .filter(child -> child.info().commandLine().orElse("").contains(" " + subcommand + " "))
          .toList();
    }
  }

  /** The product's link, on real time. */
  private static final class Link implements AutoCloseable {
    private final ThreadLoop loop = new ThreadLoop("link");
    private final JsonRpcGatewayClient client;

    Link(LocalHermes hermes) {
      client =
          new JsonRpcGatewayClient(
              loop,
              new WebSocketDialer(hermes.endpoint()),
              new HermesProtocol(),
              LinkTiming.DEFAULT,
              () -> 0.5);
    }

    void connect() {
      loop.execute(client::start);
      awaitConnected();
    }

    void awaitConnected() {
      eventually()
          .atMost(Duration.ofMinutes(2))
          .until(() -> client.status().get().state() == LinkStatus.State.CONNECTED);
    }

    @Override
    public void close() {
      loop.execute(client::stop);
      loop.close();
    }
  }
}
