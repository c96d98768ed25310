package dev.remold.lang.python;

/** The part of pickle protocol 4 that JSON's values need. Python's {@code pickletools} describes each code. */
final class Opcode {
    static final byte PROTO = (byte) 0x80;
    static final byte FRAME = (byte) 0x95;
    static final byte STOP = '.';
    static final byte MARK = '(';
    static final byte NONE = 'N';
    static final byte NEWTRUE = (byte) 0x88;
    static final byte NEWFALSE = (byte) 0x89;
    static final byte BININT = 'J';
    static final byte BININT1 = 'K';
    static final byte BININT2 = 'M';
    static final byte LONG1 = (byte) 0x8a;
    static final byte LONG4 = (byte) 0x8b;
    static final byte BINFLOAT = 'G';
    static final byte BINUNICODE = 'X';
    static final byte SHORT_BINUNICODE = (byte) 0x8c;
    static final byte EMPTY_LIST = ']';
    static final byte APPEND = 'a';
    static final byte APPENDS = 'e';
    static final byte EMPTY_DICT = '}';
    static final byte SETITEM = 's';
    static final byte SETITEMS = 'u';
    static final byte EMPTY_TUPLE = ')';
    static final byte TUPLE = 't';
    static final byte TUPLE1 = (byte) 0x85;
    static final byte TUPLE2 = (byte) 0x86;
    static final byte TUPLE3 = (byte) 0x87;
    static final byte EMPTY_SET = (byte) 0x8f;
    static final byte FROZENSET = (byte) 0x91;
    static final byte STACK_GLOBAL = (byte) 0x93;
    static final byte REDUCE = 'R';
    static final byte MEMOIZE = (byte) 0x94;
    static final byte LONG_BINGET = 'j';

    private Opcode() {}
}
