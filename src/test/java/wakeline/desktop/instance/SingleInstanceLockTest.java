package wakeline.desktop.instance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import wakeline.desktop.AppFolders;
import wakeline.loop.Cancellable;

class SingleInstanceLockTest {
  private final AtomicInteger shown = new AtomicInteger();
  @TempDir Path home;

  private Optional<SingleInstanceLock> launch() throws IOException {
    return SingleInstanceLock.acquireOrActivate(
        AppFolders.of(Map.of("WAKELINE_HOME", home.toString())), Duration.ZERO);
  }

  private static void assumeUnixSockets() throws IOException {
    try {
      SocketChannel.open(StandardProtocolFamily.UNIX).close();
    } catch (UnsupportedOperationException e) {
      abort("This system has no Unix sockets");
    }
  }

  private void secondLaunchShowsTheFirstWindow() throws IOException {
    assumeUnixSockets();
    try (SingleInstanceLock first = launch().orElseThrow()) {
      Cancellable listening = first.onLaterLaunch(shown::incrementAndGet);
      assertThat(launch()).isEmpty();
      assertThat(launch()).isEmpty();
      await().until(() -> shown.get() == 2);
      listening.cancel();
    }
    assertThat(home.resolve("window.sock")).doesNotExist();
  }

  @Test
  void aSecondLaunchShowsTheFirstWindowAndALaterOneTakesOver() throws IOException {
    secondLaunchShowsTheFirstWindow();
    launch().orElseThrow().close();
  }

  @Test
  void aSocketThatAKilledWindowLeftIsReplaced() throws IOException {
    assumeUnixSockets();
    try (var killed = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      killed.bind(UnixDomainSocketAddress.of(home.resolve("window.sock")));
    }
    secondLaunchShowsTheFirstWindow();
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Links need a privilege")
  void aFolderWhosePathIsTooLongForASocketWorksToo() throws IOException {
    home = home.resolve("x".repeat(120));
    secondLaunchShowsTheFirstWindow();
  }

  @Test
  void theWindowOpensWithOrWithoutUnixSockets() throws IOException {
    try (SingleInstanceLock first = launch().orElseThrow()) {
      assertThatNoException().isThrownBy(() -> first.onLaterLaunch(() -> {}).cancel());
    }
  }

  @Test
  void aHolderThatDoesNotListenStillKeepsASecondWindowOut() throws IOException {
    try (var _ = launch().orElseThrow()) {
      assertThatThrownBy(this::launch).hasMessageContaining("already open, but does not answer");
    }
  }
}
