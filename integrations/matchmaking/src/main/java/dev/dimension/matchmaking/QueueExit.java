package dev.dimension.matchmaking;

/** Why a player left the queue without a match. */
public enum QueueExit {
    /** It has not. */
    NONE,
    /** It or a member of its party cancelled. */
    CANCELLED,
    /** It or a member of its party declined a match. */
    DECLINED,
    /** It or a member of its party did not accept in time. */
    NOT_ACCEPTED,
    /** Somebody joined or left its party. */
    PARTY_CHANGED,
    /** It or a member of its party quit, or stayed away too long. */
    DISCONNECTED,
    /** The match's room refused it, or it did not get there in time. */
    NOT_SEATED,
    /** A reason that a later release has added, and that this one does not know. */
    OTHER
}
