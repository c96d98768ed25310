package dev.remold.step.columns;

/** The expressions that only Python can run. */
final class PythonSegment {
    private PythonSegment() {}

    static boolean knows(String name) {
        return false;
    }

    static Expression compile(Piece piece, Scope scope) {
        throw piece.mistake("this is not an expression that a table can run", "write it as a Java function");
    }
}
