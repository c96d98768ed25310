/**
 * Python on embedded GraalPy. {@link dev.remold.lang.python.Python} is the way in, and only {@code Sandbox} names
 * GraalPy's classes. Values cross as pickles, which are quicker there than JSON and keep types apart.
 */
package dev.remold.lang.python;
