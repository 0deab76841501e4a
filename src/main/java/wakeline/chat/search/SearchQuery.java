package wakeline.chat.search;

import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A search. A message matches if it holds every term, in any case and as any part of a word. */
public record SearchQuery(List<String> terms) {
  private static final Pattern TERM =
      Pattern.compile("[\"“]([^\"“”]+)[\"”]|([^\\s\"“”]+)", Pattern.UNICODE_CHARACTER_CLASS);
  private static final int MAX_TERMS = 32;

  /** Beyond the Latin blocks, a combining mark makes a different letter and must not be dropped. */
  private static final char LAST_LATIN = 'ɏ';

  public record Match(int start, int end) {}

  /** Splits at spaces, except between quotes. No other character has a meaning. */
  public static SearchQuery of(String typed) {
    String clean = Normalizer.normalize(typed, Normalizer.Form.NFC).replaceAll("\\p{Cntrl}", " ");
    return new SearchQuery(
        TERM.matcher(clean)
            .results()
            .map(term -> term.group(term.group(1) == null ? 2 : 1).strip())
            .filter(term -> !term.isEmpty())
            .distinct()
            .limit(MAX_TERMS)
            .toList());
  }

  public boolean isEmpty() {
    return terms.isEmpty();
  }

  /** Returns whether the text holds every term. */
  public boolean matches(String text) {
    String folded = fold(text);
    return terms.stream().map(SearchQuery::fold).allMatch(folded::contains);
  }

  /** Returns the first occurrence of the first term that the text holds. */
  public Optional<Match> firstIn(String text) {
    String folded = fold(text);
    return terms.stream()
        .map(SearchQuery::fold)
        .filter(folded::contains)
        .map(term -> new Match(folded.indexOf(term), folded.indexOf(term) + term.length()))
        .findFirst();
  }

  /** Drops case and accents as the index does, and keeps every character in its place. */
  private static String fold(String text) {
    char[] letters = text.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      char letter = letters[i];
      if ((letter >= 'À' && letter <= LAST_LATIN) || (letter >= 'Ḁ' && letter <= 'ỹ')) {
        letter = Normalizer.normalize(String.valueOf(letter), Normalizer.Form.NFD).charAt(0);
      }
      letters[i] = Character.toLowerCase(Character.toUpperCase(letter));
    }
    return new String(letters);
  }
}
