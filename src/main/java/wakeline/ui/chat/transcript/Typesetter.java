package wakeline.ui.chat.transcript;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import wakeline.chat.Entry;
import wakeline.ui.chat.transcript.Look.Kind;
import wakeline.ui.chat.transcript.Part.Phase;

/** Turns one chat's parts into lines. A part that has not changed keeps the very same list. */
final class Typesetter {
  private record Order(Part part, boolean opensReply, boolean open) {}

  private record Proof(Order order, List<Line> lines) {}

  private final Map<Integer, Proof> proofs = new HashMap<>();

  /** The cards that the user has opened or folded. */
  private final Map<Integer, Boolean> chosen = new HashMap<>();

  private final Markdown growing = new Markdown();

  void setOpen(int place, boolean open) {
    chosen.put(place, open);
  }

  /** The lines of each part in the window. Those outside it are forgotten. */
  List<List<Line>> set(Conversation chat, HistoryWindow window) {
    proofs.keySet().removeIf(place -> !window.holds(place));
    List<List<Line>> parts = new ArrayList<>();
    for (int place = window.from(); place < window.to(); place++) {
      Part part = chat.at(place);
      boolean current = part instanceof Part.Said said && said.phase() == Phase.CURRENT;
      var order = new Order(part, chat.opensReply(place), chosen.getOrDefault(place, current));
      Proof proof = proofs.get(place);
      if (proof == null || !proof.order().equals(order)) {
        proof = new Proof(order, lines(place, order));
        proofs.put(place, proof);
      }
      parts.add(proof.lines());
    }
    return parts;
  }

  /** Never none, so that every place can be scrolled to. */
  private List<Line> lines(int place, Order order) {
    List<Line> lines = new ArrayList<>();
    if (order.opensReply()) {
      lines.add(Line.GAP);
      lines.addAll(Line.plain(Kind.AGENT_HEAD, "Hermes"));
    } else if (order.part().isAgents()) {
      lines.add(Line.empty(Look.of(Kind.BREAK)));
    }
    lines.addAll(
        switch (order.part()) {
          case Part.Unsent unsent -> Bubbles.unsent(unsent.message());
          case Part.Remark remark -> Line.plain(remark.kind(), remark.source());
          case Part.Said said -> said(said, new Cards(place, order.open(), said.phase()));
        });
    return lines.isEmpty() ? List.of(Line.GAP) : lines;
  }

  private List<Line> said(Part.Said said, Cards cards) {
    return switch (said.entry()) {
      case Entry.Prompt(String text) -> Bubbles.sent(text);
      case Entry.Reply _ when said.phase() == Phase.GROWING -> growing.soFar(said.source());
      case Entry.Reply _ -> Markdown.whole(said.source());
      case Entry.Note(String text) -> Line.plain(Kind.NOTE, text.strip());
      case Entry.Reasoning thought -> cards.reasoning(thought);
      case Entry.Tool tool -> cards.tool(tool);
    };
  }
}
