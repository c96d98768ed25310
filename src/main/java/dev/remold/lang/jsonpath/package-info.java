/** JSONPath in two dialects: RFC 9535 without filters ({@code rson}), and Jayway's ({@code jsonpath}). */
package dev.remold.lang.jsonpath;
