<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.dimension</groupId>
    <artifactId>dimension-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>dimension-cluster-client</artifactId>
  <description>The player's side of the pool, login and worlds.</description>

  <properties>
    <module.name>dev.dimension.gateway</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.dimension</groupId>
      <artifactId>dimension-endpoint</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-enforcer-plugin</artifactId>
        <executions>
          <execution>
            <id>client-libraries</id>
            <goals>
              <goal>enforce</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
