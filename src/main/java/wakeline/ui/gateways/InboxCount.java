package wakeline.ui.gateways;

import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.label;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import wakeline.ui.kit.Tone;

/**
 * How much the inbox holds for some gateways.
 *
 * @param waiting the items that need a decision
 * @param unseen the other items
 */
public record InboxCount(int waiting, int unseen) {

  public static InboxCount of(List<GatewaySummary> gateways) {
    int waiting = gateways.stream().mapToInt(GatewaySummary::waiting).sum();
    return new InboxCount(
        waiting, gateways.stream().mapToInt(it -> it.items().size()).sum() - waiting);
  }

  /** Returns words such as "2 waiting, 1 new", or an empty string. */
  public String text() {
    return Stream.of(waiting > 0 ? waiting + " waiting" : "", unseen > 0 ? unseen + " new" : "")
        .filter(it -> !it.isEmpty())
        .collect(Collectors.joining(", "));
  }

  /** Creates a number that is hidden at zero, and stands out while anything waits. */
  public static Label badge(ObservableValue<InboxCount> count) {
    Label badge = unshrinkable(label("", "count-badge"));
    count.subscribe(
        it -> {
          badge.setText(Integer.toString(it.waiting + it.unseen));
          (it.waiting > 0 ? Tone.WARN : Tone.INFO).applyTo(badge);
        });
    return shownWhen(count.map(it -> it.waiting + it.unseen > 0), badge);
  }
}
