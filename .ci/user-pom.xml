<?xml version="1.0" encoding="UTF-8"?>
<!-- A user's project, which .ci/adopt builds outside the checkout. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>hello</artifactId>
  <version>1</version>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.msgsend</groupId>
      <artifactId>msgsend-codegen</artifactId>
      <version>2.0.0</version>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The user's own ASM wins over ours. This is the oldest that must work. -->
    <profile>
      <id>own-asm</id>
      <dependencies>
        <dependency>
          <groupId>org.ow2.asm</groupId>
          <artifactId>asm</artifactId>
          <version>9.7</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>agent</id>
      <dependencies>
        <dependency>
          <groupId>dev.msgsend</groupId>
          <artifactId>msgsend-agent</artifactId>
          <version>2.0.0</version>
        </dependency>
      </dependencies>
    </profile>
    <profile>
      <id>tools</id>
      <dependencies>
        <dependency>
          <groupId>dev.msgsend</groupId>
          <artifactId>msgsend-tools</artifactId>
          <version>2.0.0</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.8.1</version>
        <configuration>
          <outputFile>${project.build.directory}/libraries</outputFile>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
