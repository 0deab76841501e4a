package wakeline.health.log;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import wakeline.loop.FakeLoop;

class LogFollowerTest implements LogSource {
  private final FakeLoop loop = new FakeLoop();
  private final LogFollower follower = new LogFollower(loop, loop, this);
  private final List<String> lines = new ArrayList<>(List.of("one"));
  private final List<String> searches = new ArrayList<>();

  @Test
  void followsUntilPausedAndKeepsItsLinesThroughAFailure() {
    follower.show("gateway", "", true);
    loop.settle();
    lines.add("two");
    loop.advance(ofSeconds(2));
    assertThat(follower.page().get().lines()).containsExactly("one", "two");

    lines.clear();
    loop.advance(ofSeconds(2));
    assertThat(follower.page().get().lines()).containsExactly("one", "two");
    assertThat(follower.page().get().error()).contains("The gateway is not connected.");

    follower.pause();
    loop.settle();
    assertThat(loop.pendingTasks()).isZero();
  }

  @Test
  void typingASearchReadsOnlyForItsFirstAndLastLetters() {
    List.of("x", "xy", "on").forEach(search -> follower.show("gateway", search, false));
    loop.settle();

    assertThat(searches).containsExactly("x", "on");
    assertThat(follower.page().get().lines()).containsExactly("one");
  }

  @Test
  void aSourceThatThrowsIsSaidAndAskedAgain() {
    lines.add(null);
    follower.show("gateway", "", true);
    loop.settle();
    assertThat(follower.page().get().error()).isPresent();

    lines.removeLast();
    loop.advance(ofSeconds(2));
    assertThat(follower.page().get().lines()).containsExactly("one");
  }

  @Override
  public List<String> names() {
    return List.of("gateway");
  }

  @Override
  public List<String> tail(String name, String search) throws IOException {
    searches.add(search);
    if (lines.isEmpty()) {
      throw new IOException("The gateway is not connected.");
    }
    return lines.stream().filter(line -> line.contains(search)).toList();
  }
}
