/** JMESPath: a parser, a tree that evaluates itself, and the planner that cuts it into steps that can stream. */
package dev.remold.lang.jmes;
