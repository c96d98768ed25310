/** transon: templates that are themselves JSON. */
package dev.remold.lang.transon;
