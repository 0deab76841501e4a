package wakeline.health.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtraTargetTest {
  @Test
  void readsEachFormAndWhatItWrites() {
    List<ExtraTarget> targets =
        ExtraTarget.parseAll(
            List.of(" db = 5432\r", "", "web=box.lan:80", "six=[::1]:22", "w 1=/a b=c", "w=C:\\a"));
    assertThat(targets)
        .containsExactly(
            new ExtraTarget.Port("db", "127.0.0.1", 5432),
            new ExtraTarget.Port("web", "box.lan", 80),
            new ExtraTarget.Port("six", "::1", 22),
            new ExtraTarget.Lease("w 1", "/a b=c"),
            new ExtraTarget.Lease("w", "C:\\a"));
    assertThat(ExtraTarget.parseAll(targets.stream().map(Object::toString).toList()))
        .isEqualTo(targets);
  }

  @ParameterizedTest
  @CsvSource({
    "5432, is not a target",
    "db=, is not a target",
    "db=run/lease, is not a target",
    "db=-e:1, is not a target",
    "db=0, 1 to 65535",
    "db=99999999999, 1 to 65535",
    "Gateway=1, is taken",
    "db=1;DB=2, is taken"
  })
  void refusesWithTheCause(String typed, String cause) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> ExtraTarget.parseAll(List.of(typed.split(";"))))
        .withMessageContaining(cause);
  }
}
