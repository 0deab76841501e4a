package wakeline.chat.model;

/**
 * A part of a chat's saved history, with the usage of the whole chat.
 *
 * @param reachesStart whether no saved row comes before these
 * @param hash differs between two slices if another process has saved the history in between
 */
public record HistorySlice(History history, boolean reachesStart, long hash, Usage usage) {}
