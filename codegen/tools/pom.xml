<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.msgsend</groupId>
    <artifactId>msgsend-parent</artifactId>
    <version>2.0.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>msgsend-tools</artifactId>
  <description>A debugger, line coverage and a profiler for any language on msgsend.</description>

  <dependencies>
    <dependency>
      <groupId>dev.msgsend</groupId>
      <artifactId>msgsend-codegen</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse.lsp4j</groupId>
      <artifactId>org.eclipse.lsp4j.debug</artifactId>
      <version>0.24.0</version>
    </dependency>
    <dependency>
      <!-- LSP4J asks for a range of versions, which would make the build change by itself. -->
      <groupId>com.google.code.gson</groupId>
      <artifactId>gson</artifactId>
      <version>2.15.0</version>
    </dependency>
  </dependencies>
</project>
