package wakeline.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GatewayAddressTest {

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          localhost                                | http://localhost:9119
          '  LocalHost:8080  '                     | http://localhost:8080
          ws:9000                                  | http://ws:9000
          httpbox                                  | http://httpbox:9119
          hermes_gateway_1                         | http://hermes_gateway_1:9119
          https://My_Box.lan/a_b                   | https://my_box.lan:443/a_b
          box.lan                                  | http://box.lan:9119
          box.tail1234.ts.net                      | http://box.tail1234.ts.net:9119
          192.168.1.5                              | http://192.168.1.5:9119
          0.0.0.0:9119                             | http://0.0.0.0:9119
          box:443                                  | https://box:443
          hermes.example.com                       | https://hermes.example.com:443
          203.0.113.5:9119                         | https://203.0.113.5:9119
          2001:db8::1                              | https://[2001:db8::1]:443
          100.64.0.7                               | http://100.64.0.7:9119
          ::1                                      | http://[::1]:9119
          [fd7a::1]:80                             | http://[fd7a::1]:80
          http://box.example                       | http://box.example:80
          HTTPS://box.example/                     | https://box.example:443
          wss://box.example/hermes/api/ws?token=a  | https://box.example:443/hermes
          http://box:9119/api/status               | http://box:9119
          http://box:9119/#/chat                   | http://box:9119
          http://box/my%20gateway//                | http://box:80/my%20gateway
          box?token=50%zz^ {x}                     | http://box:9119
          box/?next=https://elsewhere.example      | http://box:9119
          ' HTTP:// Box : 9119 / '                 | http://box:9119
          BOX:9119/API/WS                          | http://box:9119
          http://box:9119/sessions                 | http://box:9119
          box:9119/chat?resume=1                   | http://box:9119
          https://box/hermes/profiles/new/         | https://box:443/hermes
          https://box/hermes/login?next=%2Fchat    | https://box:443/hermes
          https://box/mychat                       | https://box:443/mychat
          fd7a::1/                                 | http://[fd7a::1]:9119
          fe80::1%en0                              | http://[fe80::1%en0]:9119
          https://[FD7A::1]/a/b/kanban             | https://[fd7a::1]:443/a/b
          "http://box:9119"                        | http://box:9119
          <http://box:9119>                        | http://box:9119
          “box:9119”                               | http://box:9119
          """)
  void readsWhatPeoplePaste(String typed, String canonical) {
    GatewayAddress address = GatewayAddress.parse(typed);

    assertThat(address).hasToString(canonical).isEqualTo(GatewayAddress.parse(canonical));
    assertThat(address.webSocket("/api/ws")).hasToString("ws" + canonical.substring(4) + "/api/ws");
  }

  @Test
  void aPrefixThatIsNamedLikeAPageSurvivesBeingSaved() {
    GatewayAddress address = GatewayAddress.parse("https://box/chat/sessions");

    assertThat(address.http("/api/status")).hasToString("https://box:443/chat/api/status");
    assertThat(GatewayAddress.parse(address.toString())).isEqualTo(address);
  }

  @Test
  void dropsInvisibleCharactersAroundIt() {
    assertThat(GatewayAddress.parse("\ufeff\u00a0box:1\u200b\r\n")).hasToString("http://box:1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ' '                          | Enter the gateway's address
          ftp://box?token=hunter2      | it must start with http, https, ws or wss
          http:/box                    | the scheme must be followed by ://
          https//box                   | the scheme must be followed by ://
          http://                      | the scheme must be followed by ://
          me:hunter2@box               | it holds a user name
          box:0                        | a port is between 1 and 65535
          box:65536                    | a port is between 1 and 65535
          box:hunter2                  | port number
          my box                       | illegal character
          /api/ws                      | no host name
          """)
  void explainsWhatIsWrongWithoutRepeatingASecret(String typed, String why) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> GatewayAddress.parse(typed))
        .withMessageContaining(why)
        .withMessageNotContaining("hunter2")
        .withNoCause();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ws://box/api/ws?token=abc-_1    | abc-_1
          box/?a=1&token=abc&b=2#top      | abc
          box?token=a%2Fb%3D              | a/b=
          box?token=a+b/c==               | a+b/c==
          box?token=50%zz                 | 50%zz
          box?token=50%                   | 50%
          "box?token=abc"                 | abc
          box?csrftoken=abc               |
          box?token=                      |
          """)
  void findsATokenInThePaste(String typed, String token) {
    assertThat(GatewayAddress.tokenIn(typed).orElse(null)).isEqualTo(token);
  }

  @ParameterizedTest
  @CsvSource({"localhost, true", "127.0.0.2, true", "::1, true", "127.0.0.1.example, false"})
  void knowsLoopbackWithoutALookUp(String typed, boolean loopback) {
    assertThat(GatewayAddress.parse(typed).isLoopback()).isEqualTo(loopback);
  }
}
