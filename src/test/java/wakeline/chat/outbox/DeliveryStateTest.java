package wakeline.chat.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;

class DeliveryStateTest {
  @Test
  void aCommandsMessageJoinsOneThatTheUserHolds() {
    DeliveryState state = DeliveryState.restored(List.of(message("own", State.HELD)), List.of());
    List<OutboxMessage> left = List.of(message("left", State.UNCONFIRMED));

    assertThat(state.canAdopt(left)).isTrue();
    assertThat(state.withAdopted(left).messages())
        .extracting(OutboxMessage::id)
        .containsExactly("own", "left");
    assertThat(state.withAdopted(left).head()).contains(left.getFirst());
  }

  @Test
  void twoMessagesThatMayBothBeOnTheGatewayAreSettledOneAfterTheOther() {
    DeliveryState state =
        DeliveryState.restored(List.of(message("own", State.ACCEPTED)), List.of());

    assertThat(state.canAdopt(List.of(message("left", State.SENDING)))).isFalse();
    assertThat(state.canAdopt(List.of(message("left", State.WAITING)))).isTrue();
  }

  private static OutboxMessage message(String id, State state) {
    return OutboxMessage.waiting(id, "text", Instant.EPOCH).withState(state, "");
  }
}
