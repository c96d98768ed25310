package dev.remold.json;

import java.util.Arrays;

/** One spelling of a member name, decoded once for all the records that use it. Belongs to one scanner. */
final class Key {
    /** The name with its quotes, as the input has it. */
    final byte[] token;

    /** The token's, one load nearer. */
    final int length;

    final String name;
    final int nameHash;

    /** The index in the table of this name's output spelling. Equal names have equal ids. */
    final int id;

    /** {@link Tape#REWRITE} when the token is not in output form, else zero. */
    final int flags;

    final long firstWord;
    final long secondWord;
    private final long firstMask;
    private final long secondMask;

    /** The key that followed this one last time, which the scanner tries first. */
    Key next = this;

    /** The first key of the last object inside this member. */
    Key firstInside = this;

    /** The last object that was checked for repeats and had this key. */
    long checkedIn;

    Key(byte[] token, String name, int id, int flags) {
        this.token = token;
        this.length = token.length;
        this.name = name;
        this.nameHash = name.hashCode();
        this.id = id;
        this.flags = flags;
        byte[] padded = Arrays.copyOf(token, 16);
        firstWord = Words.get(padded, 0);
        secondWord = Words.get(padded, 8);
        firstMask = Words.mask(token.length);
        secondMask = Words.mask(token.length - 8);
    }

    /** Whether two names are equal; fastest when they are the same instance, or have their hashes at hand. */
    @SuppressWarnings({"ReferenceEquality", "StringEquality"})
    static boolean same(String a, String b) {
        return a == b || (a.hashCode() == b.hashCode() && a.equals(b));
    }

    @SuppressWarnings({"ReferenceEquality", "StringEquality"})
    boolean isNamed(String wanted, int wantedHash) {
        return nameHash == wantedHash && (name == wanted || name.equals(wanted));
    }

    boolean isAt(byte[] bytes, int at) {
        long difference = ((Words.get(bytes, at) & firstMask) ^ firstWord)
                | ((Words.get(bytes, at + 8) & secondMask) ^ secondWord);
        return difference == 0 && (length <= 16 || restIsAt(bytes, at));
    }

    private boolean restIsAt(byte[] bytes, int at) {
        return length <= bytes.length - at && Arrays.equals(token, 16, length, bytes, at + 16, at + length);
    }
}
