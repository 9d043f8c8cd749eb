package dev.msgsend.internal;

/** Marks the error that ends a thread's guest code from outside. It is no failure of that code. */
public interface Stop {}
