package wakeline.ui.chat.transcript;

/** Identifies a section of a conversation's part. Only a very long part has more than one. */
record SectionId(int position, int index) implements Comparable<SectionId> {
  @Override
  public int compareTo(SectionId other) {
    return position == other.position
        ? Integer.compare(index, other.index)
        : Integer.compare(position, other.position);
  }
}
