package dev.remold.profile;

/** Something that at least one value at a path has shown, and that decides which rule is safe. */
enum Trait {
    /** A date such as 13/02/2020. */
    DAY_FIRST,
    /** A date such as 02/13/2020. */
    MONTH_FIRST,
    /** A date such as 01/02/2020. */
    EITHER_ORDER,
    /** A time with more than the six digits of fraction that dates keep. */
    FINE_FRACTION,
    /** Decimal text that ends in a zero. */
    TRAILING_ZERO,
    /** Text that starts with a zero and another digit, as codes do. */
    LEADING_ZERO,
    NUL_CHARACTER,
    /** An object that looks like Extended JSON, but that the mongo rule refuses. */
    BROKEN_WRAPPER,
    /** The key has invisible characters, and some object also has it without them. */
    BESIDE_CLEAN_KEY,
    /** What lies inside was passed over, being too deep. */
    CUT
}
