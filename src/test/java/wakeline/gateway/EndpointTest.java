package wakeline.gateway;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointTest {

  @ParameterizedTest
  @CsvSource({
    "' Box ', http://box:9119",
    "wss://box/hermes/api/ws, https://box:443/hermes",
    "ssh me@box, ssh me@box",
    "SSH   box  9200, ssh box 9200",
    "ssh://me@box:2222, ssh ssh://me@box:2222",
    "ssh box 9119, ssh box",
    "this COMPUTER, This computer",
    "sshd.example, https://sshd.example:443"
  })
  void aTypedAddressIsStoredInAFormThatReadsBackTheSame(String typed, String stored) {
    assertThat(Endpoint.parse(typed)).hasToString(stored).isEqualTo(Endpoint.parse(stored));
  }

  @ParameterizedTest
  @CsvSource({
    "'', Enter the gateway's address",
    "ssh -p 22 box, Options belong in your SSH config",
    "ssh -oProxyCommand=x, not an SSH host",
    "ssh box 70000, between 1 and 65535"
  })
  void aBadAddressIsExplained(String typed, String words) {
    assertThatThrownBy(() -> Endpoint.parseAll(typed)).hasMessageContaining(words);
  }

  @Test
  void blankLinesAndRepeatsAreDropped() {
    assertThat(Endpoint.lines(Endpoint.parseAll("box\r\n\r\n BOX:9119 \nssh box\n")))
        .isEqualTo("http://box:9119\nssh box");
  }
}
