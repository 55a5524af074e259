<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.dimension</groupId>
    <artifactId>dimension-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>rtype-web</artifactId>
  <description>R-Type's client as a web page.</description>

  <properties>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.dimension</groupId>
      <artifactId>dimension-browser</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.dimension</groupId>
      <artifactId>dimension-ecs-bridge</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.dimension</groupId>
      <artifactId>rtype-demo</artifactId>
      <version>${project.version}</version>
      <!-- The window's and the server's libraries. TeaVM would compile the services that they provide. -->
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- With -Pweb, packaging runs TeaVM and leaves the page in the build's folder "pages". -->
    <profile>
      <id>web</id>
      <build>
        <resources>
          <resource>
            <directory>src/main/pages</directory>
            <targetPath>${project.build.directory}/pages</targetPath>
          </resource>
        </resources>
        <plugins>
          <plugin>
            <groupId>org.teavm</groupId>
            <artifactId>teavm-maven-plugin</artifactId>
            <version>0.16.0</version>
            <configuration>
              <mainClass>dev.dimension.rtype.web.GamePage</mainClass>
              <targetDirectory>${project.build.directory}/pages</targetDirectory>
              <optimizationLevel>SIMPLE</optimizationLevel>
              <strict>true</strict>
            </configuration>
            <executions>
              <execution>
                <id>wasm</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>compile</goal>
                  <goal>copy-webassembly-gc-runtime</goal>
                </goals>
                <configuration>
                  <targetType>WEBASSEMBLY_GC</targetType>
                </configuration>
              </execution>
              <execution>
                <id>javascript</id>
                <phase>prepare-package</phase>
                <goals>
                  <goal>compile</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
