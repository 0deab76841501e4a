package wakeline.hermes.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.hermes.rest.HermesEndpoint;
import wakeline.hermes.rest.SessionToken;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.link.WireProtocol;
import wakeline.net.GatewayAddress;

/** Frames here are written with single quotes. */
class HermesProtocolTest {
  private final HermesProtocol protocol = new HermesProtocol();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {"{'heartbeat':true}|true", "{'heartbeat':'true'}|false", "{}|false", "null|false"})
  void onlyAnExplicitHeartbeatCounts(String payload, boolean heartbeat) {
    assertThat(
            decode(
                "{'method':'event','params':{'type':'gateway.ready','payload':" + payload + "}}"))
        .isEqualTo(new WireProtocol.Greeting(heartbeat, Json.parse(quoted(payload))));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'method':'event','params':{'type':'from.the.future','cost':NaN}}\n",
        "{'id':1,'method':'approval','params':{}}"
      })
  void eventsAndServerRequestsGoToTheLayersAbove(String frame) {
    assertThat(decode(frame)).isInstanceOf(WireProtocol.Push.class);
  }

  @Test
  void readsResultsAndErrors() {
    assertThat(decode("{'id':7,'result':{},'error':null}"))
        .isEqualTo(new WireProtocol.Reply(7, new CallResult.Ok<>(Json.object())));
    assertThat(decode("{'id':7,'error':{'code':4009,'message':'busy'}}"))
        .isEqualTo(new WireProtocol.Reply(7, new CallResult.Rejected<>(4009, "busy")));
    assertThat(decode("{'id':7,'error':'busy'}"))
        .isEqualTo(new WireProtocol.Reply(7, new CallResult.Rejected<>(0, "busy")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"'result':{}", "'error':{'code':-32601}"})
  void anyAnswerToAPingIsAPong(String answer) {
    String id = Json.parse(protocol.ping(42)).path("id").toString();

    assertThat(decode("{'id':" + id + "," + answer + "}")).isEqualTo(new WireProtocol.Pong(42));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "secret",
        "['secret']",
        "{'secret':1}",
        "{'id':1,'result':'secret'} {}",
        "{'id':1,'error':null}",
        "{'id':null,'error':{'message':'secret'}}",
        "{'id':18446744073709551617,'result':'secret'}",
        "{'id':'ping-99999999999999999999','result':'secret'}"
      })
  void whatCannotBeReadIsMalformedAndNotQuoted(String frame) {
    assertThat(decode(frame)).isInstanceOf(WireProtocol.Malformed.class);
    assertThat(decode(frame).toString()).doesNotContain("secret");
  }

  @Test
  void readsTwoHundredLevelsAndNoMore() {
    assertThat(decode(nested(200))).isInstanceOf(WireProtocol.Reply.class);
    assertThat(decode(nested(201))).isInstanceOf(WireProtocol.Malformed.class);
    assertThat(decode(nested(1_000_000))).isInstanceOf(WireProtocol.Malformed.class);
  }

  @Test
  void writesJsonRpc() {
    assertThat(protocol.call(3, "session.resume", HermesProtocol.session("a\n")))
        .isEqualTo(
            quoted(
                "{'jsonrpc':'2.0','id':3,'method':'session.resume','params':{'session_id':'a\\n'}}"));
  }

  @Test
  void aTokenIsEncodedInTheAddressAndHiddenElsewhere() throws Exception {
    var endpoint = new HermesEndpoint(GatewayAddress.parse("box"), new SessionToken(" a+b&c%\n"));

    assertThat(endpoint.upgrade(endpoint.route().open()).path())
        .isEqualTo("/api/ws?token=a%2Bb%26c%25");
    assertThat(endpoint.toString()).doesNotContain("a+b");
    assertThatThrownBy(() -> new SessionToken("a\r\nHost: b")).hasMessageContaining("line break");
  }

  private static String nested(int depth) {
    return "{'id':1,'result':" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}";
  }

  private WireProtocol.Inbound decode(String frame) {
    return protocol.decode(quoted(frame));
  }

  private static String quoted(String json) {
    return json.replace('\'', '"');
  }
}
