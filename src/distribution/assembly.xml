<?xml version="1.0" encoding="UTF-8"?>
<!-- Every mode is given, so that the archive does not depend on the umask. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>distribution</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>bin/remold</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>src/distribution/remold.cmd</source>
      <outputDirectory>bin</outputDirectory>
      <lineEnding>crlf</lineEnding>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/completion.bash</source>
      <outputDirectory>completion</outputDirectory>
      <destName>remold.bash</destName>
      <lineEnding>lf</lineEnding>
      <fileMode>0644</fileMode>
    </file>
    <file>
      <source>${project.build.directory}/remold.jar</source>
      <outputDirectory>lib</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <includes>
        <include>bin/*.options</include>
        <include>*.md</include>
        <include>LICENSE</include>
        <include>docs/**</include>
        <include>rules-examples/**</include>
        <include>schema/**</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
  </fileSets>

  <!-- GraalPy comes last on the class path, where Java seldom has to open its large jars. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib/java</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <excludes>
        <exclude>org.graalvm.polyglot:*</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </dependencySet>
    <dependencySet>
      <outputDirectory>lib/python</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.graalvm.*:*:jar</include>
        <include>org.bouncycastle:*</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </dependencySet>
  </dependencySets>
</assembly>
