package wakeline.ui.chat.transcript;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.jspecify.annotations.Nullable;
import wakeline.ui.chat.transcript.Words.Ink;

/** Reads the words of a Markdown block. HTML stays text, and an image is only a link to it. */
final class Inlines {
  private static final Set<String> SCHEMES = Set.of("http", "https", "mailto");

  private final List<List<Words>> lines = new ArrayList<>();

  private Inlines() {
    lines.add(new ArrayList<>());
  }

  /** The words of each line. As in any chat, a line ends where its writer ended it. */
  static List<List<Words>> of(Node block) {
    var inlines = new Inlines();
    inlines.children(block, Words.NONE);
    return inlines.lines;
  }

  private void children(Node parent, Words style) {
    for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
      switch (node) {
        case Text text -> add(style.with(text.getLiteral()));
        case Code code -> add(inked(style, Ink.LITERAL).with(code.getLiteral()));
        case HtmlInline html when html.getLiteral().matches("(?i)<br ?/?>") ->
            lines.add(new ArrayList<>());
        case HtmlInline html -> add(style.with(html.getLiteral()));
        case SoftLineBreak _, HardLineBreak _ -> lines.add(new ArrayList<>());
        case Emphasis _ -> children(node, inked(style, Ink.EMPHASIS));
        case StrongEmphasis _ -> children(node, inked(style, Ink.STRONG));
        case Strikethrough _ -> children(node, inked(style, Ink.STRUCK));
        case Link link -> link(link, "", link.getDestination(), style);
        case Image image -> link(image, "Image: ", image.getDestination(), style);
        default -> children(node, style);
      }
    }
  }

  /** An address that may not be opened is spelled out, so that nothing of the reply is hidden. */
  private void link(Node link, String label, String destination, Words style) {
    URI address = openable(destination);
    var linked = new Words("", style.inks(), address);
    add(linked.with(label));
    children(link, linked);
    if (link.getFirstChild() == null) {
      add(linked.with(destination));
    } else if (address == null && !destination.isEmpty() && !destination.startsWith("data:")) {
      add(inked(style, Ink.MUTED).with(" (" + destination + ")"));
    }
  }

  private static @Nullable URI openable(String destination) {
    try {
      var address = new URI(destination.replace(" ", "%20").replace("|", "%7C"));
      String scheme = String.valueOf(address.getScheme()).toLowerCase(Locale.ROOT);
      return SCHEMES.contains(scheme) ? address : null;
    } catch (URISyntaxException _) {
      return null;
    }
  }

  private static Words inked(Words style, Ink ink) {
    Set<Ink> inks = EnumSet.of(ink);
    inks.addAll(style.inks());
    return new Words("", inks, style.link());
  }

  private void add(Words words) {
    if (!words.text().isEmpty()) {
      lines.getLast().add(words);
    }
  }
}
