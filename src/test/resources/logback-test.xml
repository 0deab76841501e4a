<!-- Tests provoke failures on purpose, so they log nothing. -Dtest.log=DEBUG shows the lines. -->
<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %-5level [%thread] %logger{0} %msg%n</pattern>
    </encoder>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter">
      <level>${test.log:-OFF}</level>
    </filter>
  </appender>

  <root level="DEBUG">
    <appender-ref ref="console"/>
  </root>
</configuration>
