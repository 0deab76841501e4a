package wakeline.loop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class PublisherTest {
  private final Publisher<String> publisher = new Publisher<>("a");
  private final List<String> heard = new ArrayList<>();

  @Test
  void reportsEachChangeUntilCancelled() {
    Cancellable subscription = publisher.subscribe(heard::add);

    List.of("a", "b", "b", "a").forEach(publisher::set);
    subscription.cancel();
    publisher.set("c");

    assertThat(heard).containsExactly("b", "a");
    assertThat(publisher.get()).isEqualTo("c");
  }

  @Test
  void nobodyHearsAnOlderValueAfterANewerOne() {
    publisher.subscribe(_ -> publisher.set("newer"));
    publisher.subscribe(heard::add);

    publisher.set("older");

    assertThat(heard).containsExactly("newer");
  }
}
